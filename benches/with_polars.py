"""The benchmark's questions in polars: with_polars.py SHAPE FILE."""

import polars as pl
from query_timer import time_query


def closing_prices(shape: str, path: str) -> tuple[pl.LazyFrame, pl.Expr]:
    """How polars reads a shape of benches/shapes, and gets numbers from its column `close`."""
    close = pl.col("close")
    match shape:
        case "gaps":
            return pl.scan_csv(path, null_values="NA"), close.drop_nulls()
        case "savetxt":
            names = ["t", "close"]
            table = pl.scan_csv(
                path, separator=" ", skip_lines=1, has_header=False, new_columns=names
            )
            return table, close
        case "currency":
            digits = close.str.strip_prefix("$").str.replace_all(",", "", literal=True)
            return pl.scan_csv(path), digits.cast(pl.Float64)
        case "units":
            digits = pl.col(" close").str.strip_chars(" W").str.replace(",", ".", literal=True)
            return pl.scan_csv(path, separator=";"), digits.cast(pl.Float64)
        case "json":
            return pl.scan_ndjson(path), close
        case _:
            return pl.scan_csv(path), close


def answer(shape: str, path: str) -> float:
    """The drawdown, in percent if the shape ends in `%`. For `times`, the least gap in seconds."""
    if shape == "times":
        # With the format spelt out, polars is several times faster than with a Datetime column.
        times = pl.col("time").str.to_datetime(
            "%Y-%m-%dT%H:%M:%S.%3fZ", time_unit="ms", cache=False
        )
        query = pl.scan_csv(path).select(times.diff().abs().min().dt.total_milliseconds() / 1000)
    else:
        table, prices = closing_prices(shape.removesuffix("%"), path)
        price = pl.col("price")
        peak = price.cum_max()
        fall = 100 * (1 - price / peak) if shape.endswith("%") else peak - price
        query = table.select(price=prices).select(fall.max())
    return float(query.collect(engine="streaming").item())


if __name__ == "__main__":
    time_query(answer)
