"""Runs ClickHouse on a directory. Each line read is a statement in JSON, and each line printed its rows or its error."""
import json
import sys

from chdb import session

clickhouse = session.Session(sys.argv[1])
for line in sys.stdin:
    try:
        rows = clickhouse.query(json.loads(line), "JSONCompactStringsEachRow").bytes().decode().splitlines()
        print('{"rows": [' + ",".join(rows) + "]}", flush=True)
    except RuntimeError as error:
        print(json.dumps({"error": str(error)}), flush=True)
