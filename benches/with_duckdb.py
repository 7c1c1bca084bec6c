"""The benchmark's question in DuckDB: with_duckdb.py plain FILE."""

import duckdb
from query_timer import time_query


def answer(shape: str, path: str) -> float:
    """The drawdown."""
    if shape != "plain":
        raise SystemExit("there is a query for the plain shape only")
    # Without an order of its own, the window streams the rows in that of the file.
    falls = "select max(close) over (rows unbounded preceding) - close as fall from read_csv(?)"
    query = f"select max(fall) from ({falls})"
    return float(duckdb.execute(query, [path]).fetchall()[0][0])


if __name__ == "__main__":
    time_query(answer)
