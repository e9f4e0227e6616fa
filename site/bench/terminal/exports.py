"""Saves the first rows of the orders in other kinds of file, as DuckDB exports them: exports.py SOURCE ROWS FOLDER"""

import pathlib
import shutil
import sys

import duckdb
import pyarrow.parquet as pq

SOURCE, ROWS, FOLDER = pathlib.Path(sys.argv[1]), int(sys.argv[2]), pathlib.Path(sys.argv[3])
PARTS = 1000
NESTED = """SELECT order_id, {'city': city, 'items': items, 'amount': net_amount} AS place,
    [items, store_id, 3] AS numbers FROM orders"""


def export(folder):
    db = duckdb.connect(config={"autoinstall_known_extensions": False})
    db.execute("SET TimeZone = 'UTC'")
    db.execute(f"CREATE TABLE orders AS FROM read_parquet(?) LIMIT {ROWS}", [str(SOURCE)])
    for name in ["zoned.csv", "zoned.csv.gz", "flat.jsonl"]:
        db.execute("COPY orders TO ?", [str(folder / name)])
    for name in ["nested.jsonl", "nested.parquet"]:
        db.execute(f"COPY ({NESTED}) TO ?", [str(folder / name)])
    orders = db.table("orders").to_arrow_table()
    (folder / "parts").mkdir()
    for part in range(PARTS):
        pq.write_table(orders.slice(part * ROWS // PARTS, ROWS // PARTS), folder / f"parts/{part:04}.parquet")


newest = max(path.stat().st_mtime for path in [pathlib.Path(__file__), SOURCE])
if not FOLDER.exists() or FOLDER.stat().st_mtime < newest:
    draft = FOLDER.with_suffix(".tmp")
    for old in [draft, FOLDER]:
        shutil.rmtree(old, ignore_errors=True)
    draft.mkdir()
    export(draft)
    draft.rename(FOLDER)
