"""The Spark side of check_spark_parquet.py: copies Parquet files, each under its own settings.

The one argument names a JSON list of copies, each with "from", "to", "settings", "options" and maybe "where".
A copy that fails leaves its error in a file beside "to".
"""

import json
import pathlib
import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
for copy in json.loads(pathlib.Path(sys.argv[1]).read_text()):
    for name, value in copy["settings"].items():
        spark.conf.set(name, value)
    try:
        rows = spark.read.parquet(copy["from"]).where(copy.get("where", "true"))
        rows.coalesce(1).write.options(**copy["options"]).parquet(copy["to"])
    except Exception as error:  # The check that needs this copy reports it.
        pathlib.Path(copy["to"] + ".error").write_text(str(error))
spark.stop()
