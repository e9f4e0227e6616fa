"""Compares the height calculator and the planner with InnoDB, in a MariaDB server that this script starts.

The server lives in a scratch folder, and listens only on a socket there.
"""

import getpass
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import time
import unittest

from interop import scanlab

WEEK = "sample:orders/2026-09-07..2026-09-13"
TYPES = {"int32": "INT", "int64": "BIGINT", "text": "VARCHAR(16)", "timestamp": "DATETIME(6)", "timestamp_utc": "DATETIME(6)"}

# The same conditions in MariaDB's SQL, which casts text to a number by itself.
DIALECT = {
    "date_trunc('hour', created_at_local)": "CAST(DATE_FORMAT(created_at_local, '%Y-%m-%d %H:00:00') AS DATETIME)",
    "CAST(card_no AS BIGINT)": "card_no",
}

# The presets on which the two differ, as (ours, MariaDB's). site/docs/indexes.md says why.
DIFFERENCES = {"lookup": ("lookup", "pushdown"), "skip": ("skipscan", "indexscan")}


def call(operation, **request):
    return scanlab("call", operation, json.dumps(request))


def program(name):
    """Finds a program, also where Debian keeps its servers."""
    found = shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
    if not found:
        raise unittest.SkipTest(f"{name} is not installed; on Debian it comes with mariadb-server")
    return found


class InnoDB(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        install, server, client = map(program, ["mariadb-install-db", "mariadbd", "mariadb"])
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        socket, log = f"--socket={cls.folder}/socket", cls.folder / "log"
        common = ["--no-defaults", f"--datadir={cls.folder}/data", f"--user={getpass.getuser()}", "--innodb-log-file-size=32M"]
        subprocess.run([install, *common, "--auth-root-authentication-method=normal"], check=True, capture_output=True)
        process = subprocess.Popen(
            [server, *common, socket, "--skip-networking", f"--pid-file={cls.folder}/pid", f"--log-error={log}",
             f"--secure-file-priv={cls.folder}", f"--tmpdir={cls.folder}", "--innodb-buffer-pool-size=512M"],
            stderr=subprocess.DEVNULL,
        )
        cls.addClassCleanup(process.wait)
        cls.addClassCleanup(process.terminate)
        cls.client = [client, "--no-defaults", "--protocol=socket", socket, "--user=root", "--batch", "--skip-column-names"]
        while subprocess.run([*cls.client, "-e", "CREATE DATABASE lab"], capture_output=True).returncode != 0:
            if process.poll() is not None:
                raise AssertionError(f"MariaDB did not start:\n{log.read_text()}")
            time.sleep(0.2)

    def sql(self, text):
        done = subprocess.run([*self.client, "lab", "-e", text], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [line.split("\t") for line in done.stdout.splitlines()]

    def clustered_pages(self, table):
        """Reads the header of each page of a table's only index, as (level, records, bytes of records)."""
        self.sql(f"FLUSH TABLES {table} FOR EXPORT; UNLOCK TABLES")
        with open(self.folder / "data/lab" / f"{table}.ibd", "rb") as file:
            while page := file.read(16384):
                def number(at):
                    return int.from_bytes(page[at : at + 2], "big")

                # FIL_PAGE_TYPE is 17855 in an index page. Records lie from byte 120 to PAGE_HEAP_TOP, less PAGE_GARBAGE.
                if number(24) == 17855:
                    yield number(64), number(54), number(40) - 120 - number(46)

    def test_the_calculator_predicts_the_leaves_and_the_height(self):
        rows = 1_000_000
        for name, note in ("narrow", "''"), ("wide", "REPEAT('x', 120 + seq % 100)"):
            with self.subTest(name):
                self.sql(f"""CREATE TABLE {name} (id BIGINT PRIMARY KEY, amount INT NOT NULL, note VARCHAR(250) NOT NULL) CHARSET latin1;
                    INSERT INTO {name} SELECT seq, seq % 1000, {note} FROM seq_1_to_{rows}""")
                pages = list(self.clustered_pages(name))
                leaves, inner = [p for p in pages if p[0] == 0], [p for p in pages if p[0] > 0]
                self.assertEqual(sum(records for _, records, _ in leaves), rows)
                row, key = (round(sum(p[2] for p in kind) / sum(p[1] for p in kind)) for kind in (leaves, inner))
                levels = call("height", rows=rows, pageBytes=16384, rowBytes=row, keyBytes=key, fill=15 / 16)["bPlus"]
                height = 1 + max(level for level, _, _ in pages)
                print(f"\n{row}-byte rows, {key}-byte entries: InnoDB has {len(leaves):,} leaves and {height} levels;",
                      f"the calculator says {levels[-1]:,} and {len(levels)}", file=sys.stderr)
                self.assertLessEqual(abs(levels[-1] / len(leaves) - 1), 0.05)
                self.assertEqual(len(levels), height)

    def load_orders(self):
        path = self.folder / "orders.csv"
        scanlab("write", WEEK, path, "--layout", "csv")
        columns = call("describe", input=WEEK)["columns"]
        fields = ", ".join(f"{c['name']} {TYPES.get(c['type'], c['type'])} NOT NULL" for c in columns)
        self.sql(f"""CREATE TABLE orders ({fields}, card_no VARCHAR(16) NOT NULL, PRIMARY KEY (order_id)) COLLATE latin1_bin;
            LOAD DATA INFILE '{path}' INTO TABLE orders FIELDS TERMINATED BY ',' IGNORE 1 LINES
            ({", ".join(c["name"] for c in columns)}) SET card_no = SUBSTR(user_id, 2)""")

    def explain(self, query):
        """Returns MariaDB's plan under the name that our planner gives it, and EXPLAIN's own words."""
        _, _, _, kind, _, key, _, _, _, extra = self.sql(f"EXPLAIN {query}")[0]
        notes = extra.split("; ")
        if kind == "index" and "ORDER BY" in query and "Using filesort" not in notes:
            method = "ordered"
        elif kind in ("ALL", "index", "index_merge"):
            method = {"ALL": "scan", "index": "indexscan", "index_merge": "intersection" if "intersect" in extra else "union"}[kind]
        elif key == "PRIMARY":
            method = "range"
        elif "Using index" in notes:
            method = "covering"
        else:
            method = "pushdown" if "Using index condition" in notes else "lookup"
        return method, f"{kind} {extra}"

    def test_the_planner_chooses_as_mariadb_does_but_for_the_known_cases(self):
        self.load_orders()
        differences = {}
        print(file=sys.stderr)
        for preset in call("indexLab")["presets"]:
            query = preset["sql"]
            ours = call("indexes", indexes=preset["indexes"], sql=query)
            for expression, mariadb in DIALECT.items():
                query = query.replace(expression, mariadb)
            indexes = ", ".join(f"ADD INDEX ({columns})" for columns in preset["indexes"])
            self.sql("DROP TABLE IF EXISTS t; CREATE TABLE t LIKE orders; INSERT INTO t SELECT * FROM orders")
            self.sql(f"ALTER TABLE t {indexes}; ANALYZE TABLE t")
            mine, (theirs, words) = ours["scan"]["plan"]["method"], self.explain(query)
            print(f"{preset['name']:<10}ours: {mine:<10}MariaDB: {theirs:<10}({words.strip()})", file=sys.stderr)
            if mine != theirs:
                differences[preset["name"]] = mine, theirs
            # The first three columns are never times, which the two write differently.
            self.assertEqual(sorted(row[:3] for row in self.sql(query)), sorted(row[:3] for row in ours["rows"]), preset["name"])
        self.assertEqual(differences, DIFFERENCES)
