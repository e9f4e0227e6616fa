"""Runs the terminal race's work on a native engine: peer.py duckdb|polars|polars-streaming THREADS

Each line of standard input is a request in JSON, and gets one line in answer. So Python's start is not timed.
A request has a "file", which may be a folder of Parquet files,
and either "sql" on the table t, or "out", "codec" and "sort" for a rewrite.
"""

import functools
import json
import os
import sys

ENGINE, THREADS = sys.argv[1:]


def duckdb_peer():
    import duckdb

    settings = {"threads": THREADS, "autoinstall_known_extensions": False, "enable_external_file_cache": False}
    db = duckdb.connect(config=settings)

    def run(file, sql=None, out=None, codec=None, sort=None):
        table = "'" + file.replace("'", "''") + "'"
        if sql:
            return db.execute(sql.replace("FROM t", f"FROM {table}")).fetchall()
        order = f"ORDER BY {', '.join(sort)}" if sort else ""
        db.execute(f"COPY (FROM {table} {order}) TO $out (FORMAT parquet, CODEC {codec})", {"out": out})
        return []

    return run


def polars_peer(engine):
    os.environ["POLARS_MAX_THREADS"] = THREADS
    import polars

    @functools.cache
    def narrow_columns(file):
        schema = polars.read_parquet_schema(file) if file.endswith(".parquet") else {}
        return [name for name, kind in schema.items() if kind == polars.Int32]

    def with_wide_sums(sql, file):
        """Polars sums 32-bit integers in 32 bits, and wraps around."""
        for name in narrow_columns(file):
            sql = sql.replace(f"sum({name})", f"sum(CAST({name} AS BIGINT))")
        return sql

    def run(file, sql=None, out=None, codec=None, sort=None):
        # Queries on CSV touch no date, so Polars is spared parsing them. A rewrite must give them their types.
        if file.endswith((".csv", ".csv.gz")):
            table = polars.scan_csv(file, try_parse_dates=not sql)
        else:
            table = polars.scan_ndjson(file) if file.endswith(".jsonl") else polars.scan_parquet(file)
        if sql:
            return polars.SQLContext(t=table).execute(with_wide_sums(sql, file)).collect(engine=engine).rows()
        (table.sort(sort) if sort else table).sink_parquet(out, compression=codec, engine=engine)
        return []

    return run


run = duckdb_peer() if ENGINE == "duckdb" else polars_peer("streaming" if ENGINE == "polars-streaming" else "in-memory")
for line in sys.stdin:
    try:
        request = json.loads(line)
        if os.path.isdir(request["file"]):
            request["file"] += "/*.parquet"
        answer = {"rows": run(**request)}
    except Exception as fault:
        answer = {"error": str(fault)}
    print(json.dumps(answer, default=str), flush=True)
