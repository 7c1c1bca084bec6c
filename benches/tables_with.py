"""The last close minus the lowest: tables_with.py polars|duckdb FILE."""

import sys


def with_polars(path: str) -> float:
    import polars as pl

    close = pl.col("close")
    return float(
        pl.scan_csv(path).select(close.last() - close.min()).collect(engine="streaming").item()
    )


def with_duckdb(path: str) -> float:
    import duckdb

    query = "select arg_max(close, time) - min(close) from read_csv(?)"
    return float(duckdb.execute(query, [path]).fetchall()[0][0])


if __name__ == "__main__":
    tool = {"polars": with_polars, "duckdb": with_duckdb}[sys.argv[1]]
    print(f"{tool(sys.argv[2]):g}")
