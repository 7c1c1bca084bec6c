"""metoxes2 in polars, for a file that has a count and then one value a line."""

import sys

import polars as pl


def best_profit(path: str) -> int:
    change = pl.first()
    lowest_prefix = change.cum_sum().min().clip(upper_bound=0)
    query = pl.scan_csv(path).select(change.sum() - lowest_prefix)
    return int(query.collect(engine="streaming").item())


if __name__ == "__main__":
    print(best_profit(sys.argv[1]))
