"""Prints testdata/sql/functions/mining_reference.sql, with scikit-learn's and SciPy's answers on ../shared/data.

Run it from the repository's root.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import sklearn
from scipy.stats import median_abs_deviation
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.ensemble import IsolationForest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

DATA = "../shared/data/"
MOVES = ["gain", "spread", "volume"]


def near(x: float, digits: int = 6) -> str:
    return f"~{x:.{digits}f}"


def expect(query: str, labels: str, rows: Iterable[Sequence[object]]) -> None:
    print(query + ";")
    for row in [labels.split(), *rows]:
        print("-- | " + " | ".join(map(str, row)) + " |")


def load_days() -> pd.DataFrame:
    print("""-- @shared data/market/yahoo_AAPL.csv
CREATE TABLE days AS SELECT `Date` AS day, 100 * (`Close` - `Open`) * 1e0 / `Open` AS gain, 100 * (High - Low) * 1e0 / `Open` AS spread,
  Volume / 1e8 AS volume FROM read_file('yahoo_AAPL.csv');""")
    f = pd.read_csv(DATA + "market/yahoo_AAPL.csv")
    gain, spread = 100 * (f.Close - f.Open) / f.Open, 100 * (f.High - f.Low) / f.Open
    return pd.DataFrame({"day": f.Date, "gain": gain, "spread": spread, "volume": f.Volume / 1e8})


def load_orders() -> pd.DataFrame:
    print("""-- @shared data/erp/northwind_orders.csv
CREATE TABLE orders AS SELECT orderID AS id, shipVia AS shipper, freight, employeeID AS employee, shipCountry AS country
  FROM read_file('northwind_orders.csv');""")
    names = {"orderID": "id", "shipVia": "shipper", "employeeID": "employee", "shipCountry": "country"}
    return pd.read_csv(DATA + "erp/northwind_orders.csv").rename(columns=names)


def clusters(days: pd.DataFrame) -> None:
    for k, standardize in (3, False), (2, True):
        x = StandardScaler(with_mean=standardize, with_std=standardize).fit_transform(days[MOVES])
        fit = KMeans(k, n_init=200, tol=0, random_state=0).fit(x)
        means, sizes = days[MOVES].groupby(fit.labels_).mean().sort_values("gain"), np.bincount(fit.labels_)
        call = f"kmeans(TABLE days, {k}, standardize => {standardize}, starts => 100"
        expect(f"SELECT cluster, size, gain, spread, volume FROM {call}, output => 'centers')", "cluster size gain spread volume",
               ([n, sizes[c], *map(near, means.loc[c])] for n, c in enumerate(means.index, 1)))
        expect(f"SELECT SUM(distance * distance) AS inertia FROM {call})", "inertia", [[near(fit.inertia_)]])


def outliers(days: pd.DataFrame, orders: pd.DataFrame) -> None:
    z = orders.groupby("shipper").freight.transform(lambda x: (x - x.median()) / median_abs_deviation(x, scale="normal"))
    expect("SELECT SUM(is_outlier) AS n, SUM(score) AS total, MAX(score) AS most FROM outliers(TABLE orders, freight, partition_by => shipper)",
           "n total most", [[(z.abs() > 3.5).sum(), near(z.sum()), near(z.max())]])
    scores = -IsolationForest(n_estimators=5000, random_state=0).fit(days[MOVES]).score_samples(days[MOVES])
    print("CREATE TABLE scored AS SELECT * FROM outliers(TABLE days, method => 'isolation_forest', trees => 2000, contamination => 0.01);")
    ranked = np.argsort(-scores)[[0, 1, 2, 10, 25, 100, 500, 1500, -1]]
    listed = ", ".join(f"'{day}'" for day in days.day[ranked])
    expect(f"SELECT day, score FROM scored WHERE day IN ({listed})", "day score", ([days.day[i], near(scores[i], 2)] for i in ranked))
    expect("SELECT SUM(is_outlier) AS n, AVG(score) AS mean FROM scored", "n mean",
           [[(scores > np.quantile(scores, 0.99)).sum(), near(scores.mean(), 2)]])


def check_model(name: str, train: pd.DataFrame, test: pd.DataFrame, classes: tuple[pd.Series, pd.Series], scale: np.ndarray, c: float) -> None:
    fit = LogisticRegression(C=c, tol=1e-12, solver="newton-cholesky", max_iter=1000).fit(train / scale, classes[0])
    truth, said, chances = classes[1], fit.predict(test / scale), fit.predict_proba(test / scale)
    rows: list[list[object]] = [
        ["train_rows", "NULL", len(train)], ["test_rows", "NULL", len(test)],
        ["accuracy", "NULL", near(metrics.accuracy_score(truth, said))], ["log_loss", "NULL", near(metrics.log_loss(truth, chances))],
        ["baseline_accuracy", "NULL", near((truth == classes[0].mode()[0]).mean())],
    ]
    weights = []
    for i, label in enumerate(fit.classes_[-len(fit.coef_):]):
        inside, found = truth == label, said == label
        rows += [["precision", label, near(metrics.precision_score(inside, found))], ["recall", label, near(metrics.recall_score(inside, found))],
                 ["f1", label, near(metrics.f1_score(inside, found))],
                 ["auc", label, near(metrics.roc_auc_score(inside, chances[:, list(fit.classes_).index(label)]))]]
        weights += [[term, label, near(w)] for term, w in [*zip(train.columns[:3], fit.coef_[i] / scale), ("intercept", fit.intercept_[i])]]
    expect(f"SELECT name, class, value FROM {name} WHERE kind = 'metric'", "name class value", rows)
    terms = ", ".join(f"'{term}'" for term in [*train.columns[:3], "intercept"])
    expect(f"SELECT COALESCE(category, name) AS term, class, value FROM {name} WHERE COALESCE(category, name) IN ({terms})", "term class value", weights)
    last = fit.classes_[-1]
    expect(f"SELECT SUM(prediction = {last}) AS n, SUM(probability) AS p, SUM(confidence) AS c FROM predict(TABLE later, TABLE {name}, class => {last})",
           "n p c", [[(said == last).sum(), near(chances[:, -1].sum()), near(chances.max(axis=1).sum())]])


def two_classes(days: pd.DataFrame) -> None:
    print("""CREATE VIEW earlier AS SELECT *, spread > 2 AS wide FROM days WHERE day < '2016-01-01';
CREATE VIEW later AS SELECT *, spread > 2 AS wide FROM days WHERE day >= '2016-01-01';""")
    x, wide, early = days[["gain", "volume"]], (days.spread > 2).astype(int), days.day < "2016"
    for name, standardize, c in ("scaled", True, 1.0), ("raw", False, 0.01), ("free", False, 1e9):
        print(f"CREATE TABLE {name} AS SELECT * FROM classify(TABLE earlier, wide, 'gain,volume', test => TABLE later, standardize => {standardize}, c => {c});")
        scale = x[early].std(ddof=0).to_numpy() if standardize else np.ones(2)
        check_model(name, x[early], x[~early], (wide[early], wide[~early]), scale, c)


def three_classes(orders: pd.DataFrame) -> None:
    print("""CREATE OR REPLACE VIEW earlier AS SELECT * FROM orders WHERE id % 4 > 0;
CREATE OR REPLACE VIEW later AS SELECT * FROM orders WHERE id % 4 = 0;
CREATE TABLE shippers AS SELECT * FROM classify(TABLE earlier, shipper, 'freight,country', test => TABLE later);
-- @restart""")
    x, early = pd.concat([orders.freight, pd.get_dummies(orders.country, dtype=float)], axis=1), orders.id % 4 > 0
    scale = np.ones(x.shape[1])
    scale[0] = orders.freight[early].std(ddof=0)
    check_model("shippers", x[early], x[~early], (orders.shipper[early], orders.shipper[~early]), scale, 1.0)


def main() -> None:
    print(f"-- answers: scikit-learn {sklearn.__version__} and SciPy, by testdata/mining/reference.py")
    days, orders = load_days(), load_orders()
    clusters(days)
    outliers(days, orders)
    two_classes(days)
    three_classes(orders)


if __name__ == "__main__":
    main()
