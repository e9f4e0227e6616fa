"""Spark writes ORC for Scanlab to read, and reads Scanlab's. No value changes, and skipping changes no answer.

Each column is a list of values, written as Scanlab prints them. Every value fills one stride, so
that a wrong bound or Bloom filter loses it. Spark runs once, for all the checks.
"""

import decimal
import json
import pathlib
import tempfile
import unittest

import pyarrow as pa
import pyarrow.parquet as pq

from interop import HERE, Check, run_spark, scanlab

DATES = ["0001-01-01", "1000-03-01", "1582-10-04", "1582-10-15", "1899-12-31", "1969-12-31", "2024-02-29", "9999-12-31"]
MOMENTS = [
    "0001-01-01 00:00:00",
    "1000-02-28 23:59:59.999999",
    "1582-10-04 23:00:00",
    "1582-10-15 01:00:00",
    "1753-01-01 00:00:00.500000",
    "1899-12-31 12:00:00",
    "1900-01-01 00:00:00",
    "1943-07-01 12:00:00",
    "1969-12-31 20:00:00.500000",
    "1969-12-31 23:59:58.500000",
    "1969-12-31 23:59:59.000500",
    "1970-01-01 00:00:00.500000",
    "1970-01-01 03:00:00.000001",
    "2024-03-10 03:30:00",
    "2024-11-03 02:30:00",
    "9999-07-01 12:00:00",
    "9999-12-31 23:59:59.999999",
]
# ORC's timestamp can't hold this for every reader, but Spark stores a timestamp_ntz as an integer.
LAST_SECOND = ["1969-12-31 23:59:59.500000"]

# Each name has Spark's type, Scanlab's, and the values.
COLUMNS = {
    "flag": ("boolean", "bool", ["true", "false"]),
    "tiny": ("tinyint", "int8", ["-128", "0", "127"]),
    "small": ("smallint", "int16", ["-32768", "7", "32767"]),
    "medium": ("int", "int32", ["-2147483648", "7", "2147483647"]),
    "big": ("bigint", "int64", ["-9223372036854775808", "7", "9223372036854775807"]),
    "single": ("float", "float32", ["0.1", "NaN", "-0.0", "0.0", "Infinity"]),
    "twice": ("double", "float64", ["0.1", "NaN", "-0.0", "0.0", "-Infinity"]),
    "price": ("decimal(9,2)", "decimal(9,2)", ["-9999999.99", "0.00", "10.50", "100.00"]),
    "wide": ("decimal(38,10)", "decimal(38,10)", ["-" + "9" * 28 + "." + "9" * 10, "0.0000000001", "100.0000000000"]),
    "word": ("string", "text", ["", "a", "東京", "🍜", "long " * 300]),
    "bytes": ("binary", "binary", ["a", "bc"]),
    "day": ("date", "date", DATES),
    "moment": ("timestamp", "timestamp", MOMENTS),
}
ONLY_THEIRS = {"local": ("timestamp_ntz", "timestamp", MOMENTS + LAST_SECOND)}
ONLY_OURS = {"instant": ("timestamp", "timestamp_utc", MOMENTS)}
NESTED = {
    "record": "named_struct('day', cast(day as date), 'moment', cast(moment as timestamp))",
    "days": "array(cast(day as date))",
    "moments": "map('first', cast(moment as timestamp))",
}
STRIDES = len(MOMENTS + LAST_SECOND) + 1

THEIR_FILES = [
    ("UTC", {"compression": "zstd"}),
    ("America/Los_Angeles", {"compression": "zlib"}),
    ("PST", {"compression": "snappy", "orc.write.format": "0.11"}),
    ("Asia/Shanghai", {"compression": "lz4"}),
    ("Europe/Stockholm", {"compression": "none"}),
    ("GMT+05:30", {"compression": "snappy"}),
    ("UTC", {"orc.proleptic.gregorian": "true"}),
]
OUR_FILES = [
    ("UTC", "codec=zstd"),
    ("America/Los_Angeles", "codec=gzip encoding=plain rowgroup=30000"),
    ("UTC", "codec=lz4 stats=off"),
    ("UTC", "codec=none rowgroup=30000"),
    ("UTC", "pageindex=off rowgroup=10000"),
]
# The first file is asked for every value. Some of these read only a stripe's last stride, which is all nulls.
FEW_FILTERS = ["flag", "big = 7", "twice = 0.1", "word = 'a'", "day = '0001-01-01'", "day is null", "word is null", "moment is null"]


def values_of(columns, stride):
    """Returns the columns as text, with a stride of nulls after each round of values."""
    table = {"id": pa.array(range(STRIDES * stride))}
    for name, (_, _, values) in columns.items():
        one_each = pa.array(((values + [None]) * STRIDES)[:STRIDES], pa.string())
        table[name] = one_each.take([row // stride for row in range(STRIDES * stride)])
    return pa.table(table)


def comparable(kind, text):
    """Converts Spark's and Scanlab's texts of a value to one form."""
    if text is None:
        return None
    if kind in ("float", "double"):
        return repr(float(text))
    if kind.startswith("decimal"):
        return decimal.Decimal(text)
    if kind.startswith("timestamp"):
        whole, _, fraction = text.removesuffix("+00").removesuffix("Z").partition(".")
        return f"{whole}.{fraction:0<9}"
    return text


def moved_by_spark_outside_utc(name, text):
    """Tells the times that Spark changes as it reads, by rules that depend on its own zone. No file can make up for that."""
    before_javas_zone_rules = name == "instant" and text < "1900"
    beside_a_julian_leap_day = name == "moment" and text.startswith("1000-02-28")
    return before_javas_zone_rules or beside_a_julian_leap_day


def value_filters(columns):
    for name, (kind, _, values) in columns.items():
        literals = [f"cast('{value}' as {kind})" for value in values]
        yield from (f"{name} = {literal}" for literal in literals)
        yield f"{name} >= {literals[1]}"


class SparkAndScanlab(Check):
    @classmethod
    def setUpClass(cls):
        cls.files = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.tasks = {}
        cls.plan_their_files()
        cls.plan_our_files()
        (cls.files / "tasks.json").write_text(json.dumps(list(cls.tasks.values())))
        run_spark(HERE / "spark_orc_job.py", "tasks.json", "answers.json", folder=cls.files)
        cls.answers = dict(zip(cls.tasks, json.loads((cls.files / "answers.json").read_text())))

    @classmethod
    def plan_their_files(cls):
        columns = COLUMNS | ONLY_THEIRS
        pq.write_table(values_of(columns, 1000), cls.files / "text.parquet")
        casts = ["id"] + [f"cast({name} as {kind}) as {name}" for name, (kind, _, _) in columns.items()]
        casts += [f"{expression} as {name}" for name, expression in NESTED.items()]
        filtered = {"orc.bloom.filter.columns": "*", "orc.row.index.stride": "1000"}
        for i, (zone, options) in enumerate(THEIR_FILES):
            name = f"theirs-{i}"
            cls.tasks[name] = {"zone": zone, "write": name, "values": "text.parquet", "columns": casts, "options": filtered | options}

    @classmethod
    def plan_our_files(cls):
        columns = COLUMNS | ONLY_OURS
        pq.write_table(values_of(columns, 10_000), cls.files / "more-text.parquet")
        types = "types=" + ",".join(f"{name}:{ours}" for name, (_, ours, _) in columns.items())
        for i, (zone, settings) in enumerate(OUR_FILES):
            name = f"ours-{i}.orc"
            layout = f"orc {settings} bloom={','.join(columns)}"
            scanlab("write", cls.files / "more-text.parquet", cls.files / name, "--read", types, "--layout", layout)
            as_text = [f"cast({column} as string)" for column in columns if column != "instant"]
            as_text.append("cast(convert_timezone('UTC', cast(instant as timestamp_ntz)) as string)")
            filters = list(value_filters(columns)) + FEW_FILTERS if i == 0 else FEW_FILTERS
            cls.tasks[name] = {"zone": zone, "read": name, "where": "id % 10000 = 9999", "columns": as_text, "filters": filters}

        pq.write_table(other_types(), cls.files / "other-types.parquet")
        for name, source in ("orders.orc", "sample:orders/2026-09-07..2026-09-07"), ("other-types.orc", cls.files / "other-types.parquet"):
            scanlab("write", source, cls.files / name, "--layout", "orc")
        cls.tasks["orders"] = whole_file("orders.orc", ["count(*)", "cast(max(created_at_utc) as string)"])
        cls.tasks["other types"] = whole_file("other-types.orc", [f"cast({name} as string)" for name in OTHER_TYPES])

    def answer(self, name):
        answer = self.answers[name] or {}
        self.assertNotIn("error", answer)
        return answer

    def assert_values(self, rows, columns, exempt=lambda name, text: False):
        """Checks one row from each stride."""
        want = values_of(columns, 1)
        for at, (name, (kind, _, _)) in enumerate(columns.items()):
            for row, text in zip(rows, want[name].to_pylist(), strict=True):
                if text is None or not exempt(name, text):
                    self.assertEqual(comparable(kind, row[at]), comparable(kind, text), name)

    def test_we_read_every_type_in_every_zone_and_calendar(self):
        flat = COLUMNS | ONLY_THEIRS | {"record.day": COLUMNS["day"], "record.moment": COLUMNS["moment"]}
        sql = f"SELECT {', '.join(flat)}, days, moments FROM t WHERE id % 1000 = 999 ORDER BY id"
        for i, file in enumerate(THEIR_FILES):
            with self.subTest(file=file):
                self.answer(f"theirs-{i}")
                rows = scanlab("query", self.files / f"theirs-{i}", sql)["rows"]
                rows = [[*values, json.loads(days)[0], json.loads(moments)["first"]] for *values, days, moments in rows]
                self.assert_values(rows, flat | {"days": COLUMNS["day"], "moments": COLUMNS["moment"]})

    def test_skipping_in_their_files_changes_no_answer(self):
        for name, (_, _, values) in (COLUMNS | ONLY_THEIRS | {"record.day": COLUMNS["day"]}).items():
            for test in [f"= '{value}'" for value in values] + [f"< '{values[1]}'", "IS NULL"]:
                sql = f"SELECT count(*), sum(id) FROM t WHERE {name} {test}"
                # All the files have the same rows.
                scanning = scanlab("query", self.files / "theirs-0", sql, "--reader", "stats=off pageindex=off bloom=off")["rows"]
                for i, file in enumerate(THEIR_FILES):
                    with self.subTest(file=file, sql=sql):
                        self.assertEqual(scanlab("query", self.files / f"theirs-{i}", sql)["rows"], scanning)

    def test_spark_reads_every_value_of_ours(self):
        for i, file in enumerate(OUR_FILES):
            with self.subTest(file=file):
                rows = self.answer(f"ours-{i}.orc")["rows"]
                if file[0] == "UTC":
                    self.assert_values(rows, COLUMNS | ONLY_OURS)
                else:
                    self.assert_values(rows, COLUMNS | ONLY_OURS, exempt=moved_by_spark_outside_utc)

    def test_skipping_in_our_files_changes_no_answer_of_sparks(self):
        for i, file in enumerate(OUR_FILES):
            answer = self.answer(f"ours-{i}.orc")
            for test, skipping, scanning in zip(self.tasks[f"ours-{i}.orc"]["filters"], answer["skipping"], answer["scanning"]):
                with self.subTest(file=file, filter=test[:80]):
                    self.assertEqual(skipping, scanning)
                    self.assertGreater(skipping[0], 0)

    def test_spark_opens_the_orders_sample(self):
        ours = scanlab("query", self.files / "orders.orc", "SELECT count(*), max(created_at_utc) FROM t")["rows"][0]
        rows, latest = self.answer("orders")["rows"][0]
        self.assertEqual((rows, comparable("timestamp", latest)), (int(ours[0]), comparable("timestamp", ours[1])))

    def test_spark_reads_the_types_that_orc_lacks_and_nested_ones(self):
        self.assertEqual(self.answer("other types")["rows"], [[text for _, _, text in OTHER_TYPES.values()]])


def whole_file(path, columns):
    return {"zone": "UTC", "read": path, "where": "true", "columns": columns, "filters": []}


# Each name has a type, a value, and how Spark prints it.
OTHER_TYPES = {
    "u8": (pa.uint8(), 255, "255"),
    "u16": (pa.uint16(), 65535, "65535"),
    "u32": (pa.uint32(), 2**32 - 1, "4294967295"),
    "u64": (pa.uint64(), 2**64 - 1, "18446744073709551615"),
    "clock": (pa.time64("us"), 86_399_999_999, "86399999999"),
    "took": (pa.duration("ms"), 1500, "1500"),
    "key": (pa.uuid(), bytes(range(16)), "00010203-0405-0607-0809-0a0b0c0d0e0f"),
    "document": (pa.json_(), '{"n":1}', '{"n":1}'),
    "millis": (pa.timestamp("ms", "UTC"), -1500, "1969-12-31 23:59:58.5"),
    "nanos": (pa.timestamp("ns"), -1_000_001_000, "1969-12-31 23:59:58.999999"),
    "instants": (pa.list_(pa.timestamp("us", "UTC")), [1, None], "[1970-01-01 00:00:00.000001, null]"),
    "record": (pa.struct([("a b", pa.int8()), ("c`d", pa.date32())]), {"a b": -1, "c`d": -719_162}, "{-1, 0001-01-01}"),
    "sizes": (pa.map_(pa.string(), pa.timestamp("ms", "UTC")), [("x", 0)], "{x -> 1970-01-01 00:00:00}"),
}


def other_types():
    return pa.table({name: pa.array([value], kind) for name, (kind, value, _) in OTHER_TYPES.items()})


if __name__ == "__main__":
    unittest.main()
