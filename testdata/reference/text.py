"""Writes sql/text/northwind.sql, with the answers of mlxtend, pandas and rank_bm25. Run it from the project's root."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd
from mlxtend.frequent_patterns import association_rules, fpgrowth
from rank_bm25 import BM25Okapi

ERP = Path("../shared/data/erp")
Cell = str | int | float


class NonNegativeBM25(BM25Okapi):
    """rank_bm25 puts a floor under Robertson's IDF, where we add 1 inside the logarithm."""

    def _calc_idf(self, nd: dict[str, int]) -> None:
        self.idf = {word: math.log(1 + (self.corpus_size - n + 0.5) / (n + 0.5)) for word, n in nd.items()}


def case(sql: str, labels: str, rows: Iterable[Sequence[Cell]]) -> str:
    lines = [labels.split(), *([f"~{c:.8f}" if isinstance(c, float) else str(c) for c in row] for row in rows)]
    return sql + ";\n" + "".join("-- | " + " | ".join(line) + " |\n" for line in lines)


def rules_of(held: pd.DataFrame, support: float, confidence: float, size: int | None = None) -> pd.DataFrame:
    itemsets = fpgrowth(held, min_support=support, use_colnames=True, max_len=size)
    # mlxtend divides two rounded supports, and so may fall a hair short of a threshold that the counts meet.
    return association_rules(itemsets, metric="confidence", min_threshold=confidence - 1e-12)


def totals(call: str, rules: pd.DataFrame) -> str:
    measures = ["support", "confidence", "lift", "leverage", "conviction"]
    sums = [float(rules[m][rules[m] < math.inf].sum()) for m in measures]
    columns = ", ".join(f"SUM({m}) {m}" for m in measures)
    return case(f"SELECT COUNT(*) n, {columns}\nFROM {call}", "n " + " ".join(measures), [[len(rules), *sums]])


def basket_cases(lines: pd.DataFrame) -> Iterable[str]:
    held = pd.crosstab(lines.orderID, lines.productID) > 0
    itemsets = fpgrowth(held, min_support=0.002, use_colnames=True)
    sizes = itemsets.groupby(itemsets.itemsets.map(len)).support
    yield case(
        "SELECT size, COUNT(*) n, SUM(support) support FROM frequent_itemsets(TABLE details, min_support => 0.002) GROUP BY size",
        "size n support",
        [[size, len(group), float(group.sum())] for size, group in sizes],
    )
    yield totals("association_rules(TABLE details, 'orderID', 'productID', 0.002, 0.1)", rules_of(held, 0.002, 0.1))
    yield case(
        "SELECT antecedent, consequent, confidence, lift FROM association_rules(TABLE details, min_support => 0.007, min_confidence => 0.1)",
        "antecedent consequent confidence lift",
        [[*r.antecedents, *r.consequents, r.confidence, r.lift] for r in rules_of(held, 0.007, 0.1).itertuples()],
    )
    ranges = pd.concat([pd.get_dummies(pd.qcut(lines[c], 4), prefix=c) for c in ("unitPrice", "quantity")], axis=1)
    yield totals("association_rules(TABLE details, columns => 'unitPrice,quantity', min_confidence => 0.25)", rules_of(ranges, 0.01, 0.25))

    rules = rules_of(held, 0.002, 0, 3)
    single = [(r.antecedents, *r.consequents, r.confidence) for r in rules.itertuples() if len(r.consequents) == 1]
    best: list[float] = []
    for _, products in lines.groupby("orderID").productID:
        basket, scores = set(products), dict[int, float]()
        for antecedent, item, confidence in single:
            if antecedent <= basket and item not in basket:
                scores[item] = max(scores.get(item, 0), confidence)
        best += sorted(scores.values(), reverse=True)[:5]
    yield case("SELECT COUNT(*) n, SUM(confidence) confidence FROM recommend(TABLE details)", "n confidence", [[len(best), float(sum(best))]])


def words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower())))


def search_cases(products: pd.DataFrame) -> Iterable[str]:
    texts = [words(text) for text in products.productName + " " + products.quantityPerUnit]
    for query, k1, b in [("hot sauce jars", 1.2, 0.75), ("Knackebrod 500 g g", 2, 0.3)]:
        scores = NonNegativeBM25(texts, k1=k1, b=b).get_scores(words(query))
        yield case(
            f"SELECT productID, score FROM search(TABLE products, '{query}', 'productName,quantityPerUnit', k1 => {k1}, b => {b})",
            "productID score",
            [[product, float(score)] for product, score in zip(products.productID, scores) if score > 0],
        )


def main() -> None:
    head = """-- answers: mlxtend, pandas and rank_bm25, written by testdata/reference/text.py
-- @shared data/erp/northwind_order_details.csv
-- @shared data/erp/northwind_products.csv
CREATE TABLE details AS SELECT * FROM read_file('northwind_order_details.csv');
CREATE VIEW products AS SELECT * FROM read_file('northwind_products.csv');
"""
    cases = [*basket_cases(pd.read_csv(ERP / "northwind_order_details.csv")), *search_cases(pd.read_csv(ERP / "northwind_products.csv"))]
    Path("testdata/sql/text/northwind.sql").write_text("\n".join([head, *cases]))


if __name__ == "__main__":
    main()
