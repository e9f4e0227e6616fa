"""Has pyarrow write the small files in core/engine/format/orc/testdata. The Go tests know the same formulas."""

import datetime
import decimal
import pathlib

import pyarrow as pa
import pyarrow.orc as orc

ROWS = 1500
NESTED = pa.struct([("n", pa.int32()), ("tags", pa.list_(pa.string())), ("sizes", pa.map_(pa.string(), pa.int16()))])


def nested_values(i):
    if i % 5 == 0:
        return None
    return {"n": i, "tags": None if i % 4 == 0 else ["a", None, "b"][: i % 4], "sizes": [("x", i % 9)] * (i % 2)}


def column(kind, value):
    return pa.array([None if i % 11 == 3 else value(i) for i in range(ROWS)], kind)


def table():
    return pa.table({
        "id": pa.array(range(ROWS), pa.int64()),
        "flag": column(pa.bool_(), lambda i: i % 3 == 0),
        "tiny": column(pa.int8(), lambda i: i // 5 % 200 - 100),
        "outliers": column(pa.int32(), lambda i: i * 7 % 13 - 1000 + (i % 97 == 0) * 10**9),
        "ratio": column(pa.float32(), lambda i: float("nan") if i % 200 == 0 else i / 4),
        "price": column(pa.decimal128(9, 2), lambda i: decimal.Decimal(i * 37 - 5000) / 100),
        "day": column(pa.date32(), lambda i: datetime.date(1969, 12, 1) + datetime.timedelta(i // 10)),
        "moment": column(pa.timestamp("ns"), lambda i: (i - 700) * 250_000_100),
        "word": column(pa.string(), lambda i: f"w{i * 7 % 1000}"),
        "record": pa.array([nested_values(i) for i in range(ROWS)], NESTED),
    })


if __name__ == "__main__":
    folder = pathlib.Path(__file__).resolve().parents[2] / "core/engine/format/orc/testdata"
    folder.mkdir(exist_ok=True)
    for name, options in {
        "none": {"compression": "UNCOMPRESSED"},
        "zlib": {"compression": "ZLIB", "dictionary_key_size_threshold": 1, "compression_strategy": "compression"},
        "snappy-version-0.11": {"compression": "SNAPPY", "file_version": "0.11"},
        "lz4-stripes": {"compression": "LZ4", "stripe_size": 1, "batch_size": 500},
        "zstd-bloom": {"compression": "ZSTD", "bloom_filter_columns": [1, 4, 5, 7, 9], "bloom_filter_fpp": 0.01},
    }.items():
        orc.write_table(table(), folder / f"{name}.orc", row_index_stride=200, **options)
