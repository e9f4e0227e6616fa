"""Parquet files go from Spark to Scanlab and back, in both of Spark's calendars, and no value changes."""

import datetime
import json
import pathlib
import random
import tempfile

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from interop import HERE, Check, every_type, run_spark, scanlab

ROWS = 1500
INSTANT = pa.timestamp("us", "UTC")
CODECS = ["none", "snappy", "gzip", "zstd", "lz4"]
# The encodings that encoding=auto chooses among, and auto itself.
ENCODINGS = ["dictionary", "plain", "rle", "delta", "delta-length", "delta-strings", "auto"]
NO_SKIPPING = "stats=off bloom=off pageindex=off"
FILTERS = {
    "flag": "flag",
    "day": "day = DATE '0001-01-01'",
    "early": "day < DATE '1200-01-01' AND id >= 700",
    "word": "word = 'w7'",
}

# Spark's calendar, time zone, timestamp type and page version, for each file that it writes.
STYLES = [
    ("CORRECTED", "UTC", "INT96", "v1"),
    ("CORRECTED", "Asia/Shanghai", "TIMESTAMP_MICROS", "v2"),
    ("CORRECTED", "America/Los_Angeles", "TIMESTAMP_MILLIS", "v1"),
    ("LEGACY", "UTC", "INT96", "v1"),
    ("LEGACY", "UTC", "TIMESTAMP_MICROS", "v2"),
    ("LEGACY", "America/Los_Angeles", "INT96", "v1"),
    ("LEGACY", "Asia/Shanghai", "TIMESTAMP_MICROS", "v1"),
    ("LEGACY", "Asia/Kolkata", "TIMESTAMP_MILLIS", "v2"),
    ("LEGACY", "Europe/Paris", "TIMESTAMP_MICROS", "v1"),
    ("LEGACY", "+05:30", "INT96", "v2"),
]


def spark_types():
    """Returns a table of every type that Spark has, in order of its dates, which begin in the year 1."""
    r = random.Random(2)
    epoch = datetime.date(1970, 1, 1)
    # The ten days that the older calendar skips in 1582 can't be written in it.
    years = [year for year in range(2, 2100) if year != 1582]
    dates = [datetime.date(r.choice(years), r.randint(1, 12), r.randint(2, 27)) for _ in range(ROWS - 40)]
    dates += [datetime.date(1, 1, 1), datetime.date(1582, 10, 3), datetime.date(1899, 12, 30), datetime.date(9999, 12, 30)] * 10
    days = [None if i % 17 == 16 else (date - epoch).days for i, date in enumerate(sorted(dates))]
    # Whole milliseconds, which every timestamp type holds.
    micros = [day and (day * 86_400_000 + r.randrange(36_000_000, 50_000_000)) * 1000 for day in days]
    dated = pa.struct([("day", pa.date32()), ("at", INSTANT)])
    columns = {
        "id": pa.array(range(ROWS)),
        "flag": pa.array([i % 300 == 7 for i in range(ROWS)]),
        "word": pa.array([f"w{i * 31 % 500}" for i in range(ROWS)]),
        "day": pa.array(days, pa.date32()),
        "instant": pa.array(micros, INSTANT),
        "wall": pa.array(micros, pa.timestamp("us")),
        "days": pa.array([[day, None][: i % 3] for i, day in enumerate(days)], pa.list_(pa.date32())),
        "event": pa.array([day and {"day": day, "at": at} for day, at in zip(days, micros)], dated),
        "history": pa.array([day and [(day, at)] for day, at in zip(days, micros)], pa.map_(pa.date32(), INSTANT)),
    }
    others = every_type(ROWS)
    for field in others.schema:
        if is_sparks(field.type):
            columns[field.name] = others[field.name]
    return pa.table(columns)


def is_sparks(kind):
    tests = [pa.types.is_signed_integer, pa.types.is_floating, pa.types.is_decimal, pa.types.is_string, pa.types.is_binary]
    return kind == pa.bool_() or any(test(kind) for test in tests)


def copy(source, target, style=("CORRECTED", "UTC", "TIMESTAMP_MICROS", "v1"), **more):
    calendar, zone, timestamps, version = style
    settings = {
        "spark.sql.parquet.datetimeRebaseModeInWrite": calendar,
        "spark.sql.parquet.int96RebaseModeInWrite": calendar,
        "spark.sql.session.timeZone": zone,
        "spark.sql.parquet.outputTimestampType": timestamps,
    }
    options = {
        "parquet.writer.version": version,
        "parquet.bloom.filter.enabled": "true",
        "parquet.bloom.filter.max.bytes": "2048",
        # Java leaves out the filter of a chunk that has only dictionary codes.
        "parquet.enable.dictionary": str(timestamps == "TIMESTAMP_MILLIS").lower(),
        "parquet.block.row.count.limit": "500",
        "parquet.page.row.count.limit": "100",
    }
    return {"from": str(source), "to": str(target), "settings": settings, "options": options, **more}


def comparable(table):
    """Returns the rows with nested values as text, since Python's dates don't start early enough for every zone."""
    table = table.flatten().sort_by("id")
    for name in "days", "history":
        counts = pa.map_(pa.int32(), pa.int64()) if name == "history" else pa.list_(pa.int32())
        texts = [repr(value) for value in table[name].cast(counts).to_pylist()]
        table = table.set_column(table.schema.get_field_index(name), name, pa.array(texts))
    return table


class SparkParquet(Check):
    @classmethod
    def setUpClass(cls):
        cls.made = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.table = spark_types()
        source = cls.made / "source.parquet"
        pq.write_table(cls.table, source, store_schema=False)
        copies = [copy(source, cls.made / f"spark-{i}", style) for i, style in enumerate(STYLES)]
        cls.layouts = [f"parquet encoding={name} codec={CODECS[i % len(CODECS)]}" for i, name in enumerate(ENCODINGS)]
        cls.layouts += [f"parquet encoding=auto codec={codec}" for codec in CODECS]
        for i, layout in enumerate(cls.layouts):
            ours = cls.made / f"ours-{i}.parquet"
            scanlab("write", source, ours, "--layout", f"{layout} rowgroup=500 page=1KB bloom=flag,word,day,instant")
            copies.append(copy(ours, cls.made / f"back-{i}"))
        for name, where in FILTERS.items():
            copies.append(copy(cls.made / "ours-1.parquet", cls.made / f"filtered-{name}", where=where))
        cls.run_copies(copies)

        # Spark reads our rewrites of its own files by the metadata that they keep.
        copies = []
        for name, layout in ("whole", "parquet sort=word"), ("folders", "parquet partition=flag"):
            scanlab("write", cls.made / "spark-5", cls.made / f"rewritten-{name}", "--layout", layout)
            copies.append(copy(cls.made / f"rewritten-{name}", cls.made / f"again-{name}"))
        cls.run_copies(copies)

    @classmethod
    def run_copies(cls, copies):
        (cls.made / "copies.json").write_text(json.dumps(copies))
        run_spark(HERE / "spark_parquet_job.py", cls.made / "copies.json", folder=cls.made)

    def written(self, name):
        """Returns the one file that Spark wrote into a folder."""
        error = self.made / f"{name}.error"
        if error.exists():
            self.fail(error.read_text()[:2000])
        (path,) = (self.made / name).glob("*.parquet")
        return path

    def assert_is_the_table(self, got):
        self.assert_same(comparable(got.select(self.table.column_names).cast(self.table.schema)), comparable(self.table))

    def test_we_read_every_type_calendar_and_zone_of_spark(self):
        for i, style in enumerate(STYLES):
            with self.subTest(style):
                self.assert_is_the_table(pq.read_table(self.rewrite(self.written(f"spark-{i}"), "parquet")))

    def test_skipping_hides_no_row_of_sparks(self):
        flat = [field.name for field in self.table.schema if not pa.types.is_nested(field.type) and field.type != pa.binary()]
        for i, style in enumerate(STYLES):
            path = self.written(f"spark-{i}")
            names = flat + ["event.day", "event.at"] if i < 2 else ["flag", "day", "instant", "wall", "event.at"]
            samples = scanlab("query", path, f"SELECT {', '.join(names)} FROM t WHERE id IN (0, 7, 400, 1111)")["rows"]
            for column, name in enumerate(names):
                for value in {row[column] for row in samples} - {None}:
                    with self.subTest(style, column=name, value=value):
                        self.assert_found(path, f"{name} = '{value}'")
                        self.assert_found(path, f"{name} <= '{value}'")

    def assert_found(self, path, where):
        sql = f"SELECT count(*), sum(id) FROM t WHERE {where}"
        skipping = scanlab("query", path, sql)["rows"]
        self.assertEqual(skipping, scanlab("query", path, sql, "--reader", NO_SKIPPING)["rows"])
        self.assertNotEqual(skipping[0][0], "0")

    def test_we_do_skip_by_sparks_filters_and_old_bounds(self):
        path = self.written("spark-6")
        self.assertEqual(scanlab("query", path, "SELECT id FROM t WHERE word = 'w7x'")["scan"]["groups"]["read"], 0)
        self.assertEqual(scanlab("query", path, "SELECT id FROM t WHERE day = '0001-01-01'")["scan"]["groups"]["read"], 1)

    def test_spark_reads_every_codec_and_each_encoding_of_auto(self):
        for i, layout in enumerate(self.layouts):
            with self.subTest(layout):
                self.assert_is_the_table(pq.read_table(self.written(f"back-{i}")))

    def test_spark_finds_the_same_rows_by_our_statistics_and_filters(self):
        for name, where in FILTERS.items():
            with self.subTest(where):
                sparks = pq.read_table(self.written(f"filtered-{name}"))["id"]
                sql = f"SELECT count(*), sum(id) FROM t WHERE {where}"
                ours = scanlab("query", self.made / "source.parquet", sql, "--reader", NO_SKIPPING)["rows"]
                self.assertEqual([[str(len(sparks)), str(pc.sum(sparks))]], ours)

    def test_spark_does_not_convert_our_rewrite_of_an_old_calendar_again(self):
        for name in "whole", "folders":
            with self.subTest(name):
                self.assert_is_the_table(pq.read_table(self.written(f"again-{name}")))
