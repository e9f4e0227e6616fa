"""Runs several exported scripts in one process, so that Spark starts once. It prints each one's error, or null."""

import contextlib
import json
import runpy
import sys

errors = []
for path in sys.argv[1:]:
    sys.argv = [path]
    try:
        with contextlib.redirect_stdout(sys.stderr):
            runpy.run_path(path, run_name="__main__")
        errors.append(None)
    except (Exception, SystemExit) as error:
        errors.append(f"{type(error).__name__}: {str(error)[:1500]}")
print(json.dumps(errors))
