"""Lists, structs and maps pass between Scanlab, pyarrow and DuckDB unchanged."""

import datetime
import decimal
import json
import random

import pyarrow as pa
import pyarrow.parquet as pq

from interop import SHARED, Check, duck, scanlab

LEAVES = {
    pa.int32(): lambda r: r.randint(-9, 9),
    pa.string(): lambda r: r.choice(["", "null", 'a"\\\n', "東🍜"]),
    pa.float64(): lambda r: r.choice([float("nan"), float("-inf"), -0.0, r.random()]),
    pa.bool_(): lambda r: r.random() < 0.5,
    pa.binary(): lambda r: r.randbytes(3),
    pa.date32(): lambda r: datetime.date(2026, 9, r.randint(1, 30)),
    pa.decimal128(30, 4): lambda r: decimal.Decimal(r.getrandbits(80)).scaleb(-4),
}
EVERY_LEAF = pa.struct([(f"f{i}", kind) for i, kind in enumerate(LEAVES)])
KINDS = [
    EVERY_LEAF,
    pa.list_(pa.list_(pa.int32())),
    pa.list_(EVERY_LEAF),
    pa.map_(pa.date32(), pa.struct([("tags", pa.list_(pa.string())), ("inner", pa.map_(pa.string(), pa.float64()))])),
]


def draw(r, kind):
    if r.random() < 0.15:
        return None
    if pa.types.is_map(kind):
        return list({LEAVES[kind.key_type](r): draw(r, kind.item_type) for _ in range(r.randrange(3))}.items())
    if pa.types.is_list(kind):
        return [draw(r, kind.value_type) for _ in range(r.randrange(4))]
    if pa.types.is_struct(kind):
        return {field.name: draw(r, field.type) for field in kind}
    return LEAVES[kind](r)


def plain(kind, stamps=None):
    """Returns a type in which to compare values: with every part nullable, and the standard names inside lists and maps."""
    if pa.types.is_map(kind):
        return pa.map_(plain(kind.key_type, stamps), plain(kind.item_type, stamps))
    if pa.types.is_list(kind):
        return pa.list_(plain(kind.value_type, stamps))
    if pa.types.is_struct(kind):
        return pa.struct([(field.name, plain(field.type, stamps)) for field in kind])
    if pa.types.is_timestamp(kind):
        return stamps or kind
    return pa.int32() if pa.types.is_null(kind) else kind


class Nested(Check):
    def assert_same_values(self, path, want):
        got = pq.read_table(path)
        self.assertEqual([field.type for field in got.schema], [field.type for field in want.schema])
        # Timestamps go as numbers, since Python has no form for the far ones.
        schema = pa.schema([(field.name, plain(field.type, pa.int64())) for field in got.schema])
        self.assert_same(got.cast(schema), want.cast(schema))

    def test_pyarrows_files_survive_every_layout(self):
        r = random.Random(1)
        want = pa.table({f"c{i}": pa.array([draw(r, kind) for _ in range(3000)], kind) for i, kind in enumerate(KINDS)})
        theirs = self.folder / "theirs.parquet"
        for version, layout in ("1.0", "parquet"), ("2.0", "parquet encoding=auto page=500 rowgroup=700 bloom=c0 codec=zstd"):
            with self.subTest(version=version):
                pq.write_table(want, theirs, data_page_version=version, data_page_size=300, write_batch_size=50, row_group_size=1100)
                ours = self.rewrite(theirs, layout)
                self.assert_same_values(ours, want)
                read = duck().execute
                self.assertEqual(*(repr(read("FROM read_parquet(?)", [str(path)]).fetchall()) for path in (ours, theirs)))
        formats = [f"--layout={name}" for name in ("csv", "jsonl", "heap", "btree", "orc", "parquet")]
        self.assertTrue(scanlab("compare", theirs, "SELECT *, c0.f1 FROM t WHERE c0.f0 > 2", *formats)["agree"])

    def test_public_files(self):
        paths = [p for p in sorted(SHARED.glob("parquet-testing/*.parquet")) if any(pa.types.is_nested(f.type) for f in pq.read_schema(p))]
        if not paths:
            self.skipTest("there is no folder shared/parquet-testing beside the repository")
        for path in paths:
            with self.subTest(path.name):
                self.assert_same_values(self.rewrite(path, "parquet"), pq.read_table(path))

    def test_json_keeps_its_values(self):
        rows = [
            {"user": {"id": 2**62 + 1, "tags": ["a", None]}, "points": [[1.5, 2], []]},
            {"user": {"id": None, "tags": None}, "points": None},
            {"user": None, "points": [None]},
        ]
        source = self.folder / "rows.jsonl"
        source.write_text("".join(json.dumps(row) + "\n" for row in rows))
        self.assertEqual(pq.read_table(self.rewrite(source, "parquet")).to_pylist(), rows)
