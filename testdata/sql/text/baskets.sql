-- answers: worked out from the rows above
CREATE TABLE holdings (account VARCHAR(4), ticker VARCHAR(20), shares INT);
-- Four baskets. Letter case and a repeated row make no difference, and a row with no account is in none.
INSERT INTO holdings VALUES ('a', 'ibm', 1), ('b', 'IBM', 2), ('A', 'Oil, Inc', 3), ('a', 'IBM', 4), ('b', 'Oil, Inc', 5), ('c', 'IBM', 6),
  ('d', NULL, 7), (NULL, 'IBM', 8);
SELECT * FROM frequent_itemsets(TABLE holdings, 0.5);
-- | itemset       | size | count | support | items               |
-- | IBM           | 1    | 3     | 0.75    | ["IBM"]             |
-- | Oil, Inc      | 1    | 2     | 0.5     | ["Oil, Inc"]        |
-- | IBM, Oil, Inc | 2    | 2     | 0.5     | ["IBM", "Oil, Inc"] |
SELECT antecedent, consequent, confidence, lift, leverage, conviction FROM association_rules(TABLE holdings, account, ticker);
-- | antecedent | consequent | confidence | lift     | leverage | conviction |
-- | Oil, Inc   | IBM        | 1          | ~1.33333 | 0.125    | NULL       |
-- | IBM        | Oil, Inc   | ~0.66667   | ~1.33333 | 0.125    | 1.5        |
SELECT basket, item, ranking, because FROM recommend(TABLE holdings);
-- | basket | item     | ranking | because |
-- | c      | Oil, Inc | 1       | IBM     |
SELECT item, confidence FROM recommend(TABLE holdings, given => 'oil, inc');
-- | item | confidence |
-- | IBM  | 1          |

-- Ranges, with each row a basket, and then beside the items of an account.
SELECT itemset, count FROM frequent_itemsets(TABLE holdings, columns => 'ticker,shares', bins => 2, min_count => 3);
-- | itemset                   | count |
-- | ticker=IBM                | 5     |
-- | shares=[1..4]             | 4     |
-- | shares=[5..8]             | 4     |
-- | ticker=IBM, shares=[1..4] | 3     |
SELECT itemset FROM frequent_itemsets(TABLE holdings, item => ticker, ranges => shares, bins => 2, min_count => 2) WHERE size = 3;
-- | itemset                      |
-- | IBM, Oil, Inc, shares=[1..4] |
SELECT COUNT(*) AS n FROM association_rules(TABLE (SELECT * FROM holdings WHERE shares < 0));
-- | n |
-- | 0 |

SELECT * FROM frequent_itemsets(TABLE holdings, min_support => 0);
-- error: 1210 min_support must be a number above 0 and at most 1
SELECT * FROM association_rules(TABLE holdings, min_confidence => 80);
-- error: 1210 min_confidence must be a number from 0 to 1
SELECT * FROM frequent_itemsets(TABLE (SELECT 1 a, 2 b, 3 c));
-- error: 1210 write basket => 'name', item => 'name'
SELECT * FROM frequent_itemsets(TABLE holdings, bins => 3);
-- error: 1210 bins needs columns
SELECT * FROM recommend(TABLE holdings, given => 'gold');
-- error: 1210 no basket holds 'gold'
WITH RECURSIVE t (basket, item) AS (SELECT 1, 1 UNION ALL SELECT 1, item + 1 FROM t WHERE item < 60) SELECT * FROM frequent_itemsets(TABLE t);
-- error: 1210 raise min_support or lower max_size
