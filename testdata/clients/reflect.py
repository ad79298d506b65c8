"""Prints what SQLAlchemy reflects of a database through PyMySQL, one fact to a line. Takes a URL."""
import sys

import sqlalchemy

engine = sqlalchemy.create_engine(sys.argv[1])
inspector = sqlalchemy.inspect(engine)
tables, views = inspector.get_table_names(), inspector.get_view_names()
print("listed", engine.url.database in inspector.get_schema_names(), sep="\t")
print("tables", tables, sep="\t")
print("views", views, sep="\t")
for name in tables + views:
    for column in inspector.get_columns(name):
        for key, fact in column.items():
            print(f"{name} {column['name']} {key}", repr(fact), sep="\t")
    table = sqlalchemy.Table(name, sqlalchemy.MetaData(), autoload_with=engine)
    with engine.connect() as connection:
        print(f"{name} rows", len(connection.execute(table.select()).all()), sep="\t")
for name in tables:
    for ask in (inspector.has_table, inspector.get_pk_constraint, inspector.get_foreign_keys, inspector.get_indexes,
                inspector.get_unique_constraints, inspector.get_table_comment, inspector.get_table_options):
        print(f"{name} {ask.__name__}", ask(name), sep="\t")
