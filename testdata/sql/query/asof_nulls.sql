-- answers: each join is compared with a subquery that finds the nearest row naively
-- DuckDB joins a few rows in another way, so there are some hundreds.
CREATE TABLE l (id INT, k VARCHAR(4), m INT, t INT);
INSERT INTO l WITH RECURSIVE n AS (SELECT 0 AS i UNION ALL SELECT i + 1 FROM n WHERE i < 299)
  SELECT i, ELT(i % 5, 'a', 'A', 'b', ''), NULLIF(i % 3, 2), IF(i % 7 = 0, NULL, i - 20) FROM n;
CREATE TABLE r AS SELECT id, k, NULLIF(id % 4, 3) AS m, IF(id % 11 = 0, NULL, id - 26) AS t FROM l;
WITH naive AS (SELECT id, (SELECT id FROM r WHERE l.k = r.k AND l.t >= r.t ORDER BY t DESC LIMIT 1) AS nearest FROM l),
  kept AS (SELECT l.id, r.id AS nearest FROM l ASOF LEFT JOIN r ON l.k = r.k AND l.t >= r.t)
SELECT SUM(naive.nearest <=> kept.nearest) AS agree,
  (SELECT COUNT(*) FROM l ASOF JOIN r ON l.k = r.k AND l.t >= r.t) - COUNT(naive.nearest) AS extra FROM naive JOIN kept USING (id);
-- | agree | extra |
-- | 300   | 0     |
WITH naive AS (SELECT id, (SELECT id FROM r WHERE l.k = r.k AND l.t < r.t ORDER BY t ASC LIMIT 1) AS nearest FROM l),
  kept AS (SELECT l.id, r.id AS nearest FROM l ASOF LEFT JOIN r ON l.k = r.k AND l.t < r.t)
SELECT SUM(naive.nearest <=> kept.nearest) AS agree,
  (SELECT COUNT(*) FROM l ASOF JOIN r ON l.k = r.k AND l.t < r.t) - COUNT(naive.nearest) AS extra FROM naive JOIN kept USING (id);
-- | agree | extra |
-- | 300   | 0     |
WITH naive AS (SELECT id, (SELECT id FROM r WHERE l.k = r.k AND l.m = r.m AND l.t > r.t ORDER BY t DESC LIMIT 1) AS nearest FROM l),
  kept AS (SELECT l.id, r.id AS nearest FROM l ASOF LEFT JOIN r ON l.k = r.k AND l.m = r.m AND l.t > r.t)
SELECT SUM(naive.nearest <=> kept.nearest) AS agree,
  (SELECT COUNT(*) FROM l ASOF JOIN r ON l.k = r.k AND l.m = r.m AND l.t > r.t) - COUNT(naive.nearest) AS extra FROM naive JOIN kept USING (id);
-- | agree | extra |
-- | 300   | 0     |
WITH naive AS (SELECT id, (SELECT id FROM r WHERE l.k <=> r.k AND r.t <= l.t ORDER BY t DESC LIMIT 1) AS nearest FROM l),
  kept AS (SELECT l.id, r.id AS nearest FROM l ASOF LEFT JOIN r ON l.k <=> r.k AND r.t <= l.t)
SELECT SUM(naive.nearest <=> kept.nearest) AS agree,
  (SELECT COUNT(*) FROM l ASOF JOIN r ON l.k <=> r.k AND r.t <= l.t) - COUNT(naive.nearest) AS extra FROM naive JOIN kept USING (id);
-- | agree | extra |
-- | 300   | 0     |
WITH naive AS (SELECT id, (SELECT id FROM r WHERE l.k <=> r.k AND l.m = r.m AND l.t <= r.t ORDER BY t ASC LIMIT 1) AS nearest FROM l),
  kept AS (SELECT l.id, r.id AS nearest FROM l ASOF LEFT JOIN r ON l.k <=> r.k AND l.m = r.m AND l.t <= r.t)
SELECT SUM(naive.nearest <=> kept.nearest) AS agree,
  (SELECT COUNT(*) FROM l ASOF JOIN r ON l.k <=> r.k AND l.m = r.m AND l.t <= r.t) - COUNT(naive.nearest) AS extra FROM naive JOIN kept USING (id);
-- | agree | extra |
-- | 300   | 0     |
WITH naive AS (SELECT id, (SELECT id FROM r WHERE l.t >= r.t ORDER BY t DESC LIMIT 1) AS nearest FROM l),
  kept AS (SELECT l.id, r.id AS nearest FROM l ASOF LEFT JOIN r ON l.t >= r.t)
SELECT SUM(naive.nearest <=> kept.nearest) AS agree,
  (SELECT COUNT(*) FROM l ASOF JOIN r ON l.t >= r.t) - COUNT(naive.nearest) AS extra FROM naive JOIN kept USING (id);
-- | agree | extra |
-- | 300   | 0     |
