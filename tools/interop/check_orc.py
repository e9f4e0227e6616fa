"""ORC files go from pyarrow to Scanlab and back, and no value changes."""

import pathlib
import re
import subprocess
import sys
import unittest

import pyarrow as pa
import pyarrow.orc as orc
import pyarrow.parquet as pq

from interop import Check, every_type, scanlab
from orc_fixtures import NESTED, nested_values

CODECS = {"none": "UNCOMPRESSED", "snappy": "SNAPPY", "gzip": "ZLIB", "zstd": "ZSTD", "lz4": "LZ4"}
# What pyarrow sees where ORC lacks a type.
WIDENED = {"uint8": pa.int16(), "uint16": pa.int32(), "uint32": pa.int64(), "uint64": pa.decimal128(20, 0)}


def within_nanoseconds(table):
    """Narrows timestamps to the years 1678 to 2262, since pyarrow reads ORC's as nanoseconds."""
    for i, field in enumerate(table.schema):
        if pa.types.is_timestamp(field.type) and field.type.unit != "ns":
            numbers = [None if n is None else n // 20 for n in table[i].cast(pa.int64()).to_pylist()]
            table = table.set_column(i, field, pa.array(numbers, field.type))
    return table


def outside_the_last_second_of_1969(table):
    """Moves the times that Scanlab refuses to write as ORC a second back."""
    for i, field in enumerate(table.schema):
        if pa.types.is_timestamp(field.type):
            second = {"ms": 10**3, "us": 10**6, "ns": 10**9}[field.type.unit]
            gap = range(-second + second // 1000, 0)
            numbers = [n - second if n is not None and n in gap else n for n in table[i].cast(pa.int64()).to_pylist()]
            table = table.set_column(i, field, pa.array(numbers, field.type))
    return table


def as_orc_holds(column):
    kind = column.type
    if kind == pa.uuid():
        return pa.array([value and str(value) for value in column.to_pylist()], pa.string())
    if kind == pa.json_():
        return column.combine_chunks().storage
    if pa.types.is_time(kind):
        return column.cast(pa.int32() if kind.bit_width == 32 else pa.int64()).cast(pa.int64())
    if pa.types.is_timestamp(kind):
        return column.cast(pa.timestamp("ns", kind.tz))
    return column.cast(WIDENED.get(str(kind), kind))


def awkward(rows):
    """Returns times around 1970, where writers have erred, and integers for each form of run."""
    moments = [-1_000_000_001, -1_000_000_000, -999_999_999, -999_000_000, -500_000_000, -1_000_000, -1, 0, 1, 1_500_000_000]
    return {
        "moment": pa.array([moments[i % len(moments)] for i in range(rows)], pa.timestamp("ns")),
        "rising": pa.array([i * i for i in range(rows)]),
        "outliers": pa.array([-1000 + i * 7 % 13 + (i % 300 == 0) * 10**9 for i in range(rows)]),
    }


TABLE = within_nanoseconds(every_type(12_000))
for name, values in awkward(TABLE.num_rows).items():
    TABLE = TABLE.append_column(name, values)
AS_ORC = pa.table({name: as_orc_holds(TABLE[name]) for name in TABLE.column_names})
WRITABLE = outside_the_last_second_of_1969(TABLE)


class RoundTrips(Check):
    def test_pyarrow_reads_every_type_and_codec_of_ours(self):
        pq.write_table(WRITABLE, self.folder / "theirs.parquet")
        settings = ["bloom=c0,c4,rising", "encoding=plain page=1KB", "encoding=auto rowgroup=5000", "stats=off", "pageindex=off bloom=c4"]
        for (codec, name), setting in zip(CODECS.items(), settings):
            with self.subTest(codec=codec, setting=setting):
                ours = orc.ORCFile(self.rewrite(self.folder / "theirs.parquet", f"orc codec={codec} {setting}", "ours.orc"))
                self.assertEqual(ours.compression, name)
                self.assert_same(ours.read(), pa.table({name: as_orc_holds(WRITABLE[name]) for name in TABLE.column_names}))

    def test_we_read_every_type_codec_and_version_of_theirs(self):
        for i, name in enumerate([*CODECS.values(), "UNCOMPRESSED"]):
            options = {
                "file_version": "0.11" if i in (1, 5) else "0.12",
                "dictionary_key_size_threshold": i % 3 / 2,
                "compression_strategy": ["speed", "compression"][i // 3],
            }
            with self.subTest(codec=name, **options):
                orc.write_table(AS_ORC, self.folder / "theirs.orc", compression=name, **options)
                self.assert_same(pq.read_table(self.rewrite(self.folder / "theirs.orc", "parquet")), AS_ORC)

    def test_nested_values_go_both_ways(self):
        table = pa.table({"record": pa.array([nested_values(i) for i in range(25_000)], NESTED)})
        orc.write_table(table, self.folder / "theirs.orc", compression="ZSTD")
        self.assertEqual(orc.read_table(self.rewrite(self.folder / "theirs.orc", "orc", "ours.orc")).to_pylist(), table.to_pylist())

    def test_both_read_a_writers_wall_clock_in_its_time_zone(self):
        path = self.folder / "theirs.orc"
        orc.write_table(pa.table({"at": pa.array(range(-(10**18), 18 * 10**17, 10**15 + 7), pa.timestamp("ns"))}), path)
        # pyarrow always writes in GMT, so the zone's name is changed in the stripe's footer.
        path.write_bytes(path.read_bytes().replace(b"\x03GMT", b"\x03CET"))
        self.assert_same(pq.read_table(self.rewrite(path, "parquet")), orc.read_table(path))

    def test_a_time_that_java_would_throw_on_is_not_written(self):
        source = self.folder / "theirs.parquet"
        pq.write_table(pa.table({"at": pa.array([-500], pa.timestamp("ms"))}), source)
        with self.assertRaisesRegex(AssertionError, "both Spark and pyarrow"):
            self.rewrite(source, "orc", "ours.orc")
        self.assertEqual(list(self.folder.iterdir()), [source])
        scanlab("write", source, self.folder / "ours.orc", "--layout", "orc", "--read", "types=at:text")
        self.assertEqual(orc.read_table(self.folder / "ours.orc").to_pylist(), [{"at": "1969-12-31 23:59:59.500000"}])

    def test_an_empty_table_keeps_its_columns(self):
        orc.write_table(AS_ORC.slice(0, 0), self.folder / "theirs.orc")
        self.assert_same(orc.read_table(self.rewrite(self.folder / "theirs.orc", "orc", "ours.orc")), AS_ORC.slice(0, 0))


class Skipping(Check):
    def test_we_seek_by_their_index_and_filters(self):
        rows = 200_000
        table = pa.table({
            "id": pa.array(range(rows)),
            "key": pa.array([f"k{i * 7919 % rows}" for i in range(rows)]),
            "flag": pa.array([None if i % 7 == 0 else i % 3 == 0 for i in range(rows)]),
        })
        for name in CODECS.values():
            with self.subTest(codec=name):
                path = self.folder / "theirs.orc"
                orc.write_table(table, path, compression=name, bloom_filter_columns=[2], bloom_filter_fpp=0.001)
                for test in "id = 123457", f"key = '{table['key'][123457]}'":
                    result = scanlab("query", path, f"SELECT * FROM t WHERE {test}")
                    self.assertEqual(result["rows"], [["123457", str(table["key"][123457]), "false"]])
                    self.assertEqual(result["scan"]["rowsExamined"], 10_000)

    def test_their_tools_read_our_statistics(self):
        tool = pathlib.Path(sys.executable).with_name("orc-statistics")
        if not tool.exists():
            self.skipTest("this Python has no ORC tools beside it")
        path = self.rewrite("sample:sales", "orc", "ours.orc")
        text = subprocess.run([tool, "--withIndex", path], capture_output=True, text=True, check=True).stdout
        self.assertIn("Sum: 1776000000", text)
        self.assertEqual(len(re.findall("RowIndex", text)), 13 * 23)

    def test_our_files_are_no_larger_than_theirs(self):
        table = orc.read_table(self.rewrite("sample:orders/2026-09-07..2026-09-13", "orc", "ours.orc"))
        for codec, name in CODECS.items():
            with self.subTest(codec=codec):
                orc.write_table(table, self.folder / "theirs.orc", compression=name, dictionary_key_size_threshold=0.8)
                ours = self.rewrite(self.folder / "theirs.orc", f"orc codec={codec}", "ours.orc")
                self.assertLess(ours.stat().st_size, 1.05 * (self.folder / "theirs.orc").stat().st_size)


if __name__ == "__main__":
    unittest.main()
