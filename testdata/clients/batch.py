"""Runs the statements on standard input, which NUL separates, and prints their rows with tabs. Takes JSON settings."""
import json
import sys

import pymysql

try:
    with pymysql.connect(autocommit=True, **json.loads(sys.argv[1])) as connection, connection.cursor() as cursor:
        for text in sys.stdin.read().split("\0"):
            cursor.execute(text)
            for row in cursor:
                print(*row, sep="\t")
except pymysql.MySQLError as error:
    sys.exit(f"ERROR {error.args[0]}: {error.args[-1]}")
