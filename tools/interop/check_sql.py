"""Random queries mean the same in Scanlab and in DuckDB."""

import json
import pathlib
import re
import subprocess

from interop import Check, duck, scanlab


def comparable(text, kind):
    """Returns a value's text without what the two are known to print or round differently."""
    if text is None:
        return "null"
    if kind in ("float32", "float64"):
        # DuckDB rounds as it sums, and may keep either zero for a group.
        return f"{float(text) + 0:.{5 if kind == 'float32' else 9}e}"
    if kind.startswith("time"):
        text = text.removesuffix("+00")
        return repr(text.rstrip("0") if "." in text else text)
    return repr(text)


class Queries(Check):
    def test_generated_queries(self):
        subprocess.run(["go", "run", "./queries", self.folder], cwd=pathlib.Path(__file__).parent, check=True)
        for path in sorted(self.folder.glob("*.parquet")):
            db = duck()
            db.execute("SET TimeZone = 'UTC'")
            # From a table, because DuckDB loses NaN and -0.0 when it prunes a Parquet file.
            db.execute("CREATE TABLE t AS FROM read_parquet(?)", [str(path)])
            for query in json.loads(path.with_suffix(".json").read_text()):
                with self.subTest(table=path.name, query=query):
                    self.compare(db, path, query)

    def compare(self, db, path, query):
        ours = scanlab("query", path, query)
        kinds = [column["type"] for column in ours["columns"]]
        names = [f"n{i}" for i in range(len(kinds))]
        theirs = db.sql(f"SELECT {', '.join(name + '::VARCHAR' for name in names)} FROM ({query}) q({', '.join(names)})").fetchall()
        got, want = ([list(map(comparable, row, kinds)) for row in rows] for rows in (ours["rows"], theirs))
        order = re.search(r" ORDER BY ([\dA-Z, ]+?)( LIMIT \d+)?$", query)
        keys = [int(number) - 1 for number in re.findall(r"\d+", order[1])] if order else []
        self.assertEqual([[row[k] for k in keys] for row in got], [[row[k] for k in keys] for row in want])
        if not ours.get("dependsOnOrder"):
            self.assertEqual(sorted(got), sorted(want))
