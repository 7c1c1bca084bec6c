"""The benchmark's question in DuckDB: with_duckdb.py plain FILE."""

import duckdb
from query_timer import time_query


def answer(shape: str, path: str) -> float:
    """The last price minus the lowest."""
    if shape != "plain":
        raise SystemExit("there is a query for the plain shape only")
    query = "select arg_max(close, time) - min(close) from read_csv(?)"
    return float(duckdb.execute(query, [path]).fetchall()[0][0])


if __name__ == "__main__":
    time_query(answer)
