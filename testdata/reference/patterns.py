"""Writes testdata/sql/patterns/market.sql: match_pattern() on real prices, with answers from SciPy.

Run from the repository's root: python testdata/reference/patterns.py > testdata/sql/patterns/market.sql
"""

import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from scipy import stats
from scipy.spatial.distance import cdist

CLOSES = {
    ticker: pd.read_csv(f"../shared/data/market/yahoo_{ticker}.csv", index_col="Date")["Close"] for ticker in ("AAPL", "MSFT")
}


def case(first: str, last: str, options: str, zscore: bool, overlap: bool) -> None:
    wanted = CLOSES["AAPL"][first:last].to_numpy()
    length = len(wanted)
    candidates: list[tuple[float, str, int]] = []
    for ticker, closes in CLOSES.items():
        stretches = sliding_window_view(closes.to_numpy(), length)
        distances = cdist([stats.zscore(wanted)], stats.zscore(stretches, axis=1)) if zscore else cdist([wanted], stretches)
        candidates += [(distance, ticker, start) for start, distance in enumerate(distances[0])]
    print(f"SELECT * FROM match_pattern(TABLE prices, TABLE (SELECT * FROM prices WHERE ticker = 'AAPL' AND ts BETWEEN '{first}' AND '{last}'){options});")
    print("-- | rank | ticker | start_ts | end_ts | distance | correlation |")
    picked: list[tuple[str, int]] = []
    for distance, ticker, start in sorted(candidates):
        if len(picked) == 10:
            break
        if overlap or all(other != ticker or abs(start - at) >= length for other, at in picked):
            picked.append((ticker, start))
            stretch = CLOSES[ticker].iloc[start : start + length]
            correlation = stats.pearsonr(stretch, wanted).statistic
            print(f"-- | {len(picked)} | {ticker} | {stretch.index[0]} | {stretch.index[-1]} | ~{distance:.9f} | ~{correlation:.9f} |")


print("-- answers: SciPy, by testdata/reference/patterns.py")
for name in CLOSES:
    print(f"-- @shared data/market/yahoo_{name}.csv")
print("CREATE TABLE prices (ticker VARCHAR(8), ts DATE, price DOUBLE);")
for name in CLOSES:
    print(f"INSERT INTO prices SELECT '{name}', `Date`, `Close` FROM read_file('yahoo_{name}.csv');")
case("2012-09-01", "2012-11-30", "", zscore=True, overlap=False)
case("2010-04-26", "2010-05-14", ", overlap => TRUE", zscore=True, overlap=True)
case("2010-04-26", "2010-05-14", ", normalize => 'none'", zscore=False, overlap=False)
