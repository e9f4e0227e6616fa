"""A rewrite keeps what a Parquet file declares, as far as it stays true, and pyarrow and DuckDB see it."""

import decimal
import json
import struct

import pyarrow as pa
import pyarrow.parquet as pq

from interop import Check, duck, scanlab

ROWS = 30_000
GEO = {
    "version": "1.1.0",
    "primary_column": "shape",
    "columns": {"shape": {"encoding": "WKB", "geometry_types": ["Point"], "bbox": [0, -ROWS, ROWS, 0]}},
}
PANDAS = {
    "index_columns": [{"kind": "range", "name": None, "start": 100, "stop": 100 + ROWS, "step": 1}],
    "columns": [{"name": name, "field_name": name, "pandas_type": "int64", "numpy_type": "int64", "metadata": None} for name in ("id", "k")],
}


def declared_table():
    ids = iter(range(1, 99))

    def field(name, kind, nullable=False):
        return pa.field(name, kind, nullable, {"PARQUET:field_id": str(next(ids))})

    point = pa.struct([field("x", pa.int32()), field("waits", pa.list_(field("element", pa.duration("ms"))), True)])
    makers = [
        (field("id", pa.int64()), lambda i: i),
        (field("k", pa.int64()), lambda i: i % 3),
        (field("hash", pa.binary(4)), lambda i: struct.pack("i", i)),
        (field("shape", pa.binary(), True), lambda i: struct.pack("<BIdd", 1, 1, i, -i)),
        (field("held", pa.duration("s"), True), lambda i: i or None),
        (field("seen", pa.timestamp("us", "Asia/Tokyo")), lambda i: i),
        (field("note", pa.large_string()), lambda i: f"{i:0400}"),
        (field("colour", pa.dictionary(pa.int8(), pa.string())), lambda i: "rgb"[i % 3]),
        (field("half", pa.float16()), lambda i: i % 100 / 4),
        (field("nothing", pa.null(), True), lambda i: None),
        (field("price", pa.decimal256(76, 38)), lambda i: decimal.Decimal(i) / 8),
        (field("vector", pa.list_(field("element", pa.float32()), 2)), lambda i: [i, 1]),
        (field("point", point, True), lambda i: {"x": i, "waits": [i]} if i % 5 else None),
        (field("counts", pa.map_(field("key", pa.string()), field("value", pa.binary(1)))), lambda i: [("a", b"b")]),
    ]
    notes = {"geo": json.dumps(GEO), "pandas": json.dumps(PANDAS), "owner": "survey team"}
    schema = pa.schema([f for f, _ in makers], notes)
    return pa.table([pa.array([make(i) for i in range(ROWS)], f.type) for f, make in makers], schema=schema)


TABLE = declared_table()


def elements(path, without=None):
    """Returns a file's Parquet schema, as DuckDB shows it."""
    sql = "SELECT name, type, type_length, repetition_type, field_id, logical_type FROM parquet_schema(?)"
    return [row for row in duck().execute(sql, [str(path)]).fetchall()[1:] if row[0] != without]


def note(path, key):
    """Returns a key's JSON value, which must be the same in the footer and in the Arrow schema."""
    (value,) = duck().execute("SELECT value FROM parquet_kv_metadata(?) WHERE key = ?", [str(path), key.encode()]).fetchone()
    assert value == pq.read_schema(path).metadata[key.encode()]
    return json.loads(value)


class Rewrites(Check):
    def setUp(self):
        super().setUp()
        self.theirs = self.folder / "theirs.parquet"
        pq.write_table(TABLE, self.theirs, row_group_size=2000)

    def write(self, layout, *options, source=None):
        out = self.folder / f"ours-{len(list(self.folder.iterdir()))}"
        scanlab("write", source or self.theirs, out, "--layout", layout, *options)
        return sorted(out.rglob("*.parquet")) if out.is_dir() else [out]

    def assert_declared(self, path, without=None):
        self.assertEqual(elements(path), elements(self.theirs, without))
        got, want = pq.ParquetFile(path).read(), pq.read_table(self.theirs)
        want = want.drop_columns([without] if without else []).take(got["id"])
        self.assertEqual(got.schema, want.schema)
        self.assertTrue(got.to_pylist() == want.to_pylist())
        self.assertEqual(got.schema.metadata[b"owner"], b"survey team")
        return got["id"].to_pylist()

    def test_a_whole_table_in_its_order_keeps_every_key(self):
        for options in [], ["--memory", "8MiB"]:
            with self.subTest(options):
                (ours,) = self.write("parquet codec=zstd rowgroup=2000", *options)
                self.assert_declared(ours)
                self.assertEqual((note(ours, "geo"), note(ours, "pandas")), (GEO, PANDAS))

    def test_a_sorted_table_loses_only_its_range_index(self):
        for options in [], ["--memory", "8MiB"]:
            with self.subTest(options):
                (ours,) = self.write("parquet sort=k rowgroup=2000", *options)
                self.assert_declared(ours)
                self.assertEqual((note(ours, "geo"), note(ours, "pandas")), (GEO, PANDAS | {"index_columns": []}))

    def test_each_part_describes_its_own_rows_and_columns(self):
        for layout, options, without in [
            ("parquet partition=k", [], "k"),
            ("parquet partition=k rowgroup=2000", ["--memory", "8MiB"], "k"),
            ("parquet filerows=20000", [], None),
            ("parquet", ["--sample", "100"], None),
        ]:
            for ours in self.write(layout, *options):
                with self.subTest(layout, options=options, file=ours.name):
                    ids = self.assert_declared(ours, without)
                    self.assertEqual(note(ours, "geo")["columns"]["shape"]["bbox"], [min(ids), -max(ids), max(ids), -min(ids)])
                    columns = [c for c in PANDAS["columns"] if c["name"] != without]
                    self.assertEqual(note(ours, "pandas"), {"index_columns": [], "columns": columns})

    def test_the_parts_of_a_folder_join_again(self):
        parts = self.write("parquet filerows=20000")
        (ours,) = self.write("parquet", source=parts[0].parent)
        self.assert_declared(ours)
        self.assertEqual(note(ours, "geo")["columns"]["shape"]["bbox"], [0, 1 - ROWS, ROWS - 1, 0])

    def test_a_cast_column_has_its_new_type_everywhere(self):
        (ours,) = self.write("parquet", "--read", "types=k:text,seen:date")
        schema = pq.read_schema(ours)
        self.assertEqual((schema.field("k").type, schema.field("seen").type), (pa.string(), pa.date32()))
        self.assertEqual(schema.field("k").metadata, TABLE.schema.field("k").metadata)
        self.assertEqual([c["name"] for c in note(ours, "pandas")["columns"]], ["id"])

    def test_a_decimal_of_many_digits_is_never_rounded_unasked(self):
        digits = "123456789012345678901234567890123456789012.5"
        table = pa.table({"x": pa.array([decimal.Decimal(digits)], pa.decimal256(50, 1))})
        pq.write_table(table, self.theirs)
        with self.assertRaisesRegex(AssertionError, "more than 38 digits"):
            scanlab("query", self.theirs, "SELECT x FROM t")
        self.assertEqual(scanlab("query", self.theirs, "SELECT x FROM t", "--read", "types=x:text")["rows"], [[digits]])
        (ours,) = self.write("parquet", "--read", "types=x:text")
        self.assertEqual(pq.read_table(ours), table)
