"""What every check shares: the command, Spark, a scratch folder, test tables and an exact comparison."""

import decimal
import json
import os
import pathlib
import random
import subprocess
import tempfile
import unittest
import uuid

import duckdb
import pyarrow as pa

HERE = pathlib.Path(__file__).resolve().parent
# The public test files lie beside the repository, where they are present at all.
SHARED = HERE.parents[2] / "shared"

SPARK_SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.sql.shuffle.partitions": "4",
}


def scanlab(*arguments):
    """Runs the command, and returns its JSON output."""
    done = subprocess.run([os.environ["SCANLAB"], *map(str, arguments), "--json"], capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"scanlab {' '.join(map(str, arguments))}: {done.stderr}")
    return json.loads(done.stdout)


def duck():
    """Returns a connection that never downloads an extension."""
    return duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})


def run_spark(job, *arguments, folder):
    """Runs a Python file with a local Spark that listens only on the loopback address, and returns what it prints.

    The job makes its own session. It runs in the given folder, where Spark may leave files.
    Spark is slow to start, so one job should serve many checks.
    """
    python = subprocess.check_output([HERE / "spark.sh"], text=True).strip()
    settings = " ".join(f"--conf {name}={value}" for name, value in SPARK_SETTINGS.items())
    environment = os.environ | {
        "JAVA_HOME": str(pathlib.Path(python).parents[1] / "lib/jvm"),
        "PYSPARK_PYTHON": python,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_SUBMIT_ARGS": f"--master local[1] --driver-memory 2g {settings} pyspark-shell",
    }
    command = [python, "-B", job, *map(str, arguments)]
    done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise AssertionError(f"Spark failed in {job}: {done.stderr[-6000:]}")
    return done.stdout


def every_type(rows=3000):
    """Returns a seeded table with each flat type, nulls, repeats, runs and extreme values."""
    r = random.Random(1)

    def between(low, high):
        return lambda: r.choice([low, high, r.randint(low, high), r.randint(max(low, -50), min(high, 50))])

    def decimals(digits, scale):
        return lambda: decimal.Decimal(f"{between(1 - 10**digits, 10**digits - 1)()}e-{scale}")

    def floats():
        return r.choice([float("nan"), float("inf"), -0.0, 0.0, r.gauss(0, 1e6), r.randint(-99, 99) / 4])

    def text():
        return "".join(r.choices(["", "a", "ab", "Z", " ", "é", "東", "🍜", "long " * 20], k=3))

    makers = {
        pa.bool_(): lambda: r.random() < 0.5,
        pa.float32(): floats,
        pa.float64(): floats,
        pa.date32(): between(-719_162, 2_932_896),
        pa.string(): text,
        pa.binary(): lambda: r.randbytes(r.choice([0, 3, 90])),
        pa.uuid(): lambda: uuid.UUID(int=r.getrandbits(128)).bytes,
        pa.json_(): lambda: json.dumps({"n": r.randint(0, 99)}, separators=(",", ":")),
        pa.time32("ms"): between(0, 86_399_999),
        pa.time64("us"): between(0, 86_399_999_999),
        pa.time64("ns"): between(0, 86_399_999_999_999),
        pa.timestamp("ms"): between(-(10**13), 10**14),
        pa.timestamp("us"): between(-(10**16), 10**17),
        pa.timestamp("us", "UTC"): between(-(10**16), 10**17),
        pa.timestamp("ns"): between(-(10**18), 10**18),
    }
    for bits in 8, 16, 32, 64:
        makers[pa.type_for_alias(f"int{bits}")] = between(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
        makers[pa.type_for_alias(f"uint{bits}")] = between(0, 2**bits - 1)
    for digits, scale in (7, 2), (18, 4), (21, 0), (38, 10):
        makers[pa.decimal128(digits, scale)] = decimals(digits, scale)

    columns = {}
    for number, (kind, make) in enumerate(makers.items()):
        pool, values = [None] * 40 + [make() for _ in range(400)], []
        while len(values) < rows:
            values += [r.choice(pool)] * r.choice([1, 1, 1, 1, 2, 30])
        columns[f"c{number}"] = pa.array(values[:rows], kind)
    return pa.table(columns)


def cells(column):
    """Returns a column's values in a form in which NaN equals itself and the two zeros differ."""
    if pa.types.is_temporal(column.type):
        column = column.combine_chunks().view(pa.int32() if column.type.bit_width == 32 else pa.int64())
    return [repr(value) for value in column.to_pylist()]


class Check(unittest.TestCase):
    """A test with a scratch folder."""

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def rewrite(self, source, layout, name="ours.parquet"):
        """Has Scanlab write an input in a layout, and returns the path."""
        scanlab("write", source, self.folder / name, "--layout", layout, "--force")
        return self.folder / name

    def assert_same(self, got, want):
        """Compares names, types, and every value in order."""
        self.assertEqual([(f.name, str(f.type)) for f in got.schema], [(f.name, str(f.type)) for f in want.schema])
        self.assertEqual(got.num_rows, want.num_rows)
        for name in want.column_names:
            for row, (a, b) in enumerate(zip(cells(got[name]), cells(want[name]))):
                if a != b:
                    self.fail(f"row {row} of {name} {want[name].type} is {a}, want {b}")
