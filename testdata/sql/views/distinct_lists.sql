-- answers: worked out from the rows
CREATE TABLE t (g INT, q INT);
INSERT INTO t VALUES (NULL, 3), (3, 4), (NULL, 2), (NULL, 1), (1, 3), (4, 3), (0, NULL), (3, 1), (4, 1), (0, 1), (3, 1), (0, 2), (3, 2), (5, NULL);
CREATE MATERIALIZED VIEW v AS SELECT g, GROUP_CONCAT(DISTINCT q ORDER BY q DESC) AS sizes FROM t GROUP BY g;
SELECT * FROM v;
-- | g    | sizes |
-- | NULL | 3,2,1 |
-- | 0    | 2,1   |
-- | 1    | 3     |
-- | 3    | 4,2,1 |
-- | 4    | 3,1   |
-- | 5    | NULL  |
CHECK TABLE v;
-- | Table                   | Op    | Msg_type | Msg_text |
-- | script_distinct_lists.v | check | status   | OK       |
