"""Writes testdata/sql/risk/market.sql: the risk functions on real prices, with answers from pandas and SciPy.

Run from the repository's root: python testdata/reference/risk.py > testdata/sql/risk/market.sql
"""

import math
from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import stats

MARKET = "../shared/data/market/"
Cell = str | int | float | pd.Timestamp


def spell(cell: Cell, digits: int) -> str:
    if pd.isna(cell):
        return "NULL"
    if isinstance(cell, pd.Timestamp):
        return str(cell.date())
    return f"~{cell:.{digits}f}" if isinstance(cell, float) else str(cell)


def case(labels: str, source: str, rows: Iterable[Iterable[Cell]], digits: int = 10) -> None:
    print(f"SELECT {labels} FROM {source};")
    print("-- | " + " | ".join(label.split(" AS ")[-1] for label in labels.split(", ")) + " |")
    for row in rows:
        print("-- | " + " | ".join(spell(cell, digits) for cell in row) + " |")


def totals(column: str, call: str, expected: pd.DataFrame) -> None:
    """Compares every row, through a count and two sums."""
    labels = f"ticker, COUNT({column}) AS n, SUM({column}) AS total, SUM({column} * DAY(ts)) / 31 AS weighted"
    rows = [(t, int(s.count()), s.sum(), (s * s.index.day).sum() / 31) for t, s in expected.items()]
    case(labels, f"{call} GROUP BY ticker", rows, 7)


def tail(gains: pd.Series, confidence: float) -> tuple[float, float, int]:
    gains = gains.dropna()
    cut = gains.quantile(1 - confidence)
    return -cut, -gains[gains <= cut].mean(), len(gains)


def series(prices: pd.DataFrame) -> None:
    own = {t: s.dropna() for t, s in prices.items()}
    logs = {t: np.log(s).diff() for t, s in own.items()}
    for column, call, expected in [
        ("ret", "returns(TABLE prices)", {t: s.pct_change() for t, s in own.items()}),
        ("log_return", "returns(TABLE prices, 5)", {t: np.log(s).diff(5) for t, s in own.items()}),
        ("cumulative_return", "returns(TABLE prices)", {t: s / s.iloc[0] - 1 for t, s in own.items()}),
        ("ret", "returns(TABLE prices, every => '1mo')",
         {t: s.groupby(s.index.to_period("M")).tail(1).pct_change() for t, s in own.items()}),
        ("ema", "ema(TABLE prices, 12)", {t: s.ewm(span=12, adjust=False).mean() for t, s in own.items()}),
        ("ema", "ema(TABLE prices, halflife => 7, adjust => TRUE)", {t: s.ewm(halflife=7).mean() for t, s in own.items()}),
        ("annualized_volatility", "rolling_volatility(TABLE prices)", {t: s.rolling(20).std() * math.sqrt(252) for t, s in logs.items()}),
        ("volatility", "volatility(TABLE prices, 63, 'simple')", {t: s.pct_change().rolling(63).std() for t, s in own.items()}),
        ("drawdown", "drawdown(TABLE prices)", {t: s / s.cummax() - 1 for t, s in own.items()}),
    ]:
        totals(column, call, pd.DataFrame(expected))
    falls = []
    for ticker, s in own.items():
        depth = s / s.cummax() - 1
        trough = depth.idxmin()
        peak = s[:trough].idxmax()
        falls.append((ticker, depth.min(), peak, trough, s[trough:][s[trough:] >= s[peak]].index.min()))
    case("ticker, max_drawdown, peak_ts, trough_ts, recovery_ts", "max_drawdown(TABLE prices)", falls)


def pairs(prices: pd.DataFrame) -> None:
    def returns(a: str, b: str) -> pd.DataFrame:
        return pd.DataFrame({"a": prices[a], "b": prices[b]}).dropna().pct_change().dropna()

    fits = [(t, stats.linregress(r.b, r.a), len(r)) for t in ("AAPL", "IBM") for r in [returns(t, "MSFT")]]
    rows = [(t, f.slope, f.intercept, f.rvalue**2, f.stderr, n) for t, f, n in fits]
    labels = "ticker, beta, alpha, r_squared, std_error, observations"
    case(labels, "beta(TABLE prices, 'msft') WHERE ticker <> 'MSFT'", rows)
    case(labels, "beta(TABLE prices, market => TABLE read_file('yahoo_MSFT.csv')) WHERE ticker <> 'MSFT'", rows)
    case("ticker_a, ticker_b, correlation, covariance, observations", "correlation_matrix(TABLE prices)",
         [(a, b, r.a.corr(r.b), r.a.cov(r.b), len(r)) for a in prices for b in prices for r in [returns(a, b)]])
    rates = pd.read_csv(MARKET + "ecb_rates_history.csv", index_col="Date").sort_index()[["USD", "JPY", "GBP"]]
    call = "correlation_matrix(TABLE read_file('ecb_rates_history.csv'), columns => 'USD,JPY,GBP', method => '{}') WHERE ticker_a = 'USD'"
    case("ticker_b, correlation", call.format("log"), np.log(rates).diff().corr().USD.items())
    case("ticker_b, correlation", call.format("levels"), rates.corr().USD.items())


def value_at_risk(prices: pd.DataFrame) -> None:
    labels = "value_at_risk, expected_shortfall, observations"
    case("ticker, " + labels, "value_at_risk(TABLE prices, 0.99)", [(t, *tail(s.dropna().pct_change(), 0.99)) for t, s in prices.items()])
    both = prices[["AAPL", "MSFT"]].dropna()
    held = both.iloc[-1] * [300, -200]
    print("CREATE TABLE book AS SELECT 'AAPL' AS ticker, 300 AS quantity UNION SELECT 'MSFT', -200;")
    gains = both.pct_change().dropna() @ held
    call = "value_at_risk(TABLE prices, TABLE book{})"
    case(labels, call.format(""), [tail(gains, 0.95)], 7)
    case(labels, call.format(", 0.975, window => 500"), [tail(gains[-500:], 0.975)], 7)
    case(labels, call.format(", horizon => 10"), [tail(both.pct_change(10).dropna() @ held, 0.95)], 7)
    loss = stats.norm(-gains.mean() * 4, gains.std() * 2)
    case(labels, call.format(", horizon => 4, method => 'parametric'"),
         [(loss.ppf(0.95), loss.expect(lb=loss.ppf(0.95), conditional=True), len(gains))], 4)
    logs = np.log(both).diff().dropna()
    drawn = np.random.default_rng(1).multivariate_normal(logs.mean() * 10, logs.cov() * 10, 20_000_000)
    at_risk, shortfall, _ = tail(pd.Series(np.expm1(drawn) @ held.to_numpy()), 0.99)
    case(f"ABS(value_at_risk - {at_risk:.2f}) < 4 * std_error AS near, ABS(expected_shortfall / {shortfall:.2f} - 1) < 0.01 AS beyond, "
         "std_error / value_at_risk < 0.003 AS tight", call.format(", 0.99, 10, 'monte_carlo', paths => 500000"), [(1, 1, 1)])


def main() -> None:
    files = {"AAPL": ("yahoo_AAPL.csv", "Adj Close"), "IBM": ("quandl_IBM_2011.csv", "Adj. Close"), "MSFT": ("yahoo_MSFT.csv", "Adj Close")}
    print("-- answers: pandas and SciPy, written by testdata/reference/risk.py")
    for name in [name for name, _ in files.values()] + ["ecb_rates_history.csv"]:
        print(f"-- @shared data/market/{name}")
    print("CREATE TABLE prices (ticker VARCHAR(8), ts DATE, price DOUBLE);")
    columns = {}
    for ticker, (name, column) in files.items():
        columns[ticker] = pd.read_csv(MARKET + name, index_col="Date", parse_dates=True)[column]
        print(f"INSERT INTO prices SELECT '{ticker}', `Date`, `{column}` FROM read_file('{name}');")
    prices = pd.DataFrame(columns).sort_index()
    print("UPDATE prices SET price = NULL WHERE ticker = 'AAPL' AND DAY(ts) = 13;")
    prices.loc[prices.index.day == 13, "AAPL"] = np.nan
    series(prices)
    pairs(prices)
    value_at_risk(prices)


main()
