"""Parquet files go from pyarrow and DuckDB to Scanlab and back, and no value changes."""

import unittest

import pyarrow as pa
import pyarrow.parquet as pq

from interop import SHARED, Check, duck, every_type, scanlab

TABLE = every_type()
CODECS = ["none", "snappy", "gzip", "zstd", "lz4"]
ENCODINGS = {
    "dictionary": "RLE_DICTIONARY",
    "plain": "PLAIN",
    "rle": "RLE",
    "delta": "DELTA_BINARY_PACKED",
    "delta-length": "DELTA_LENGTH_BYTE_ARRAY",
    "delta-strings": "DELTA_BYTE_ARRAY",
    "byte-stream-split": "BYTE_STREAM_SPLIT",
    "auto": "PLAIN",
}
# The physical types that pyarrow writes in each encoding.
SUITS = {
    "RLE": "BOOLEAN",
    "DELTA_BINARY_PACKED": "INT32 INT64",
    "DELTA_LENGTH_BYTE_ARRAY": "BYTE_ARRAY",
    "DELTA_BYTE_ARRAY": "BYTE_ARRAY FIXED_LEN_BYTE_ARRAY",
    "BYTE_STREAM_SPLIT": "INT32 INT64 FLOAT DOUBLE FIXED_LEN_BYTE_ARRAY",
}


def read(path, **options):
    return pq.ParquetFile(path, arrow_extensions_enabled=True, page_checksum_verification=True, **options).read()


def read_with_duckdb(path):
    return duck().execute("SELECT * FROM read_parquet(?)", [str(path)]).to_arrow_table()


class RoundTrips(Check):
    def setUp(self):
        super().setUp()
        self.theirs = self.folder / "theirs.parquet"
        pq.write_table(TABLE, self.theirs)

    def test_both_read_every_type_encoding_and_codec_of_ours(self):
        as_duckdb_sees_it = read_with_duckdb(self.theirs)
        for name, encoding in ENCODINGS.items():
            for codec in CODECS:
                with self.subTest(encoding=name, codec=codec):
                    ours = self.rewrite(self.theirs, f"parquet encoding={name} codec={codec} rowgroup=2000 page=2KB")
                    self.assert_same(read(ours), TABLE)
                    self.assert_same(read_with_duckdb(ours), as_duckdb_sees_it)
                    group = pq.read_metadata(ours).row_group(0)
                    self.assertIn(encoding, [e for c in range(group.num_columns) for e in group.column(c).encodings])

    def test_we_read_every_type_encoding_and_codec_of_pyarrow(self):
        physical = {c.name: c.physical_type for c in pq.ParquetFile(self.theirs).schema}
        styles = [{"use_dictionary": False}, {"dictionary_pagesize_limit": 1000}, {"store_decimal_as_integer": True}]
        for encoding, types in SUITS.items():
            chosen = {name: encoding for name in physical if physical[name] in types.split()}
            styles.append({"use_dictionary": False, "column_encoding": chosen})
        for number, style in enumerate(styles):
            for turn, codec in enumerate([*CODECS, "brotli"], number):
                with self.subTest(style=style, codec=codec):
                    pq.write_table(
                        TABLE, self.theirs, compression=codec, data_page_version=["1.0", "2.0"][turn % 2], row_group_size=2000,
                        data_page_size=1000, write_batch_size=100, write_page_checksum=True, write_page_index=turn % 3 == 0, **style,
                    )
                    self.assert_same(read(self.rewrite(self.theirs, "parquet")), TABLE)

    def test_we_read_every_version_and_codec_of_duckdb(self):
        written = self.folder / "duckdb.parquet"
        for version in "v1", "v2":
            for codec in "uncompressed", "snappy", "gzip", "zstd", "lz4", "brotli":
                with self.subTest(version=version, codec=codec):
                    duck().execute(f"COPY (FROM '{self.theirs}') TO '{written}' (PARQUET_VERSION {version}, COMPRESSION {codec})")
                    self.assert_same(read(self.rewrite(written, "parquet")), read(written))

    def test_a_table_with_no_rows_keeps_its_columns(self):
        pq.write_table(TABLE.slice(0, 0), self.theirs)
        ours = self.rewrite(self.theirs, "parquet")
        self.assert_same(read(ours), TABLE.slice(0, 0))
        self.assertEqual(read_with_duckdb(ours).column_names, TABLE.column_names)


class Skipping(Check):
    def setUp(self):
        super().setUp()
        self.theirs = self.folder / "theirs.parquet"
        numbers = [n * 7919 % 40_000 // 8 * 2 for n in range(40_000)]
        self.table = pa.table({"id": range(40_000), "n": numbers, "word": [f"w{n}" for n in numbers]})

    def test_their_readers_find_our_statistics_sort_order_and_filters(self):
        pq.write_table(self.table, self.theirs)
        ours = self.rewrite(self.theirs, "parquet rowgroup=10000 sort=id bloom=n,word")
        group = pq.read_metadata(ours).row_group(2)
        self.assertEqual((group.column(0).statistics.min, group.column(0).statistics.max), (20_000, 29_999))
        self.assertEqual(group.sorting_columns, (pq.SortingColumn(0),))
        self.assertTrue(group.column(2).has_column_index and group.column(2).has_offset_index)
        probe = "SELECT count(*) FROM parquet_bloom_probe(?, ?, ?) WHERE bloom_filter_excludes"
        for column, value, ruled_out in ("word", "w1001", 4), ("word", "w1000", 0), ("n", 1001, 4), ("n", 1000, 0):
            self.assertEqual(duck().execute(probe, [str(ours), column, value]).fetchone(), (ruled_out,), value)

    def test_we_skip_by_pyarrows_page_index(self):
        pq.write_table(self.table, self.theirs, row_group_size=10_000, write_page_index=True, data_page_size=1000, write_batch_size=500)
        result = scanlab("query", self.theirs, "SELECT word FROM t WHERE id = 25001")
        self.assertEqual(result["rows"], [[self.table["word"][25_001].as_py()]])
        self.assertEqual((result["scan"]["groups"]["read"], result["scan"]["pages"]["read"]), (1, 2))

    def test_we_skip_by_duckdbs_bloom_filters(self):
        connection = duck()
        connection.register("source", self.table)
        connection.execute(f"COPY source TO '{self.theirs}' (ROW_GROUP_SIZE 10240, DICTIONARY_SIZE_LIMIT 10000)")
        for where, count, groups in ("word = 'w1001'", "0", 0), ("n = 1001", "0", 0), ("n = 1000", "8", 4):
            result = scanlab("query", self.theirs, f"SELECT count(*) FROM t WHERE {where}")
            self.assertEqual((result["rows"], result["scan"]["groups"]["read"]), ([[count]], groups), where)


@unittest.skipUnless(SHARED.is_dir(), "there is no folder shared/ beside the repository")
class PublicFiles(Check):
    def test_every_flat_column_has_pyarrows_values(self):
        # pyarrow does not know Spark's older calendar; check_spark_parquet.py covers that.
        for path in sorted(SHARED.glob("*/*.parquet")):
            if path.parent.name == "hard-inputs" or "legacy" in path.name:
                continue
            with self.subTest(path.name):
                want = read(path, coerce_int96_timestamp_unit="us")
                want = want.select([f.name for f in want.schema if not pa.types.is_nested(f.type)])
                if path.name == "int96_from_spark.parquet":
                    # Spark wrote its last value, in the year 290000, with an overflow that pyarrow does not undo.
                    want = pa.concat_tables([want.slice(0, 5), pa.table([[9089380393200000000]], schema=want.schema)])
                got = read(self.rewrite(path, "parquet")).select(want.column_names)
                self.assert_same(got, want)
