"""The Spark side of check_spark_orc.py. It does the tasks of a JSON file, and writes its answers to another.

A task has a "zone", which both Java and Spark then keep time in, and one of:

    "write"  a path, for the rows of "values", with the writer's "options"
    "read"   a path, to give the "columns" of the rows that pass "where", and the ids that pass each of "filters"
"""

import json
import pathlib
import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.sparkContext.setLogLevel("ERROR")
spark.conf.set("spark.sql.codegen.wholeStage", "false")
# With orc.proleptic.gregorian, Spark converts the dates of its first batch only.
spark.conf.set("spark.sql.orc.columnarWriterBatchSize", 100_000)


def write(task):
    rows = spark.read.parquet(task["values"]).selectExpr(*task["columns"])
    rows.coalesce(1).write.options(**task["options"]).orc(task["write"])


def ids_of(table):
    """Counts and sums the rows' ids."""
    found = [row.id for row in table.select("id").collect()]
    return [len(found), sum(found) if found else None]


def ids_in_one_scan(table, filters):
    """Does the same for each of some filters, none of which then reaches the file."""
    row = table.selectExpr(*(f"struct(count_if({test}), sum(if({test}, id, null)))" for test in filters)).first()
    return [list(pair) for pair in row]


def read(task):
    table = spark.read.orc(task["read"])
    answer = {"rows": [list(row) for row in table.where(task["where"]).selectExpr(*task["columns"]).collect()]}
    if task["filters"]:
        answer["skipping"] = [ids_of(table.where(test)) for test in task["filters"]]
        answer["scanning"] = ids_in_one_scan(table, task["filters"])
    return answer


answers = []
for task in json.loads(pathlib.Path(sys.argv[1]).read_text()):
    zones = spark._jvm.java.util.TimeZone
    zones.setDefault(zones.getTimeZone(task["zone"]))
    spark.conf.set("spark.sql.session.timeZone", task["zone"])
    try:
        answers.append(write(task) if "write" in task else read(task))
    except Exception as error:  # One file that Spark can't read should not hide the answers for the others.
        answers.append({"error": [line for line in str(error).splitlines() if not line.startswith("\t")]})
pathlib.Path(sys.argv[2]).write_text(json.dumps(answers))
