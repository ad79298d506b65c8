-- answers: mysql
CREATE TABLE x (id INT PRIMARY KEY, m INT, t INT NOT NULL, n INT, d DATE);
INSERT INTO x VALUES (1, 1, 1, 1, '2024-01-01'), (2, 1, 2, NULL, '2024-01-02'), (3, 2, 3, 3, '2024-01-03'), (4, 2, 4, 4, '2024-01-09'),
  (5, NULL, 5, 5, '2024-01-04'), (6, 3, 6, 6, NULL);
-- affected: 6
CREATE TABLE y LIKE x;
INSERT INTO y VALUES (1, 1, 7, 7, '2024-01-05'), (2, 1, 2, 2, '2024-01-02'), (3, 2, 4, NULL, '2024-01-06'), (4, 3, 9, 6, NULL);
-- affected: 4
-- A correlated <> beside another correlated condition.
SELECT id FROM x WHERE EXISTS (SELECT 1 FROM y WHERE y.m = x.m AND y.t <> x.t AND y.d > x.d);
-- | id |
-- | 1  |
-- | 2  |
-- | 3  |
SELECT id FROM x WHERE NOT EXISTS (SELECT 1 FROM y WHERE y.m = x.m AND y.t <> x.t AND y.d > x.d);
-- | id |
-- | 4  |
-- | 5  |
-- | 6  |
SELECT id FROM x WHERE EXISTS (SELECT 1 FROM y WHERE NOT y.t = x.t AND y.d > x.d);
-- | id |
-- | 1  |
-- | 2  |
-- | 3  |
-- | 5  |
SELECT id FROM x WHERE EXISTS (SELECT 1 FROM y WHERE NOT y.n <=> x.n AND y.d > x.d);
-- | id |
-- | 1  |
-- | 2  |
-- | 3  |
-- | 5  |
SELECT id, (SELECT y.t FROM y WHERE y.id = x.id AND y.t <> x.t AND y.d > x.d) AS t FROM x;
-- | id | t    |
-- | 1  | 7    |
-- | 2  | NULL |
-- | 3  | 4    |
-- | 4  | NULL |
-- | 5  | NULL |
-- | 6  | NULL |
SELECT x.id, l.id FROM x LEFT JOIN LATERAL (SELECT id FROM y WHERE y.t <> x.t AND y.d > x.d) l ON TRUE;
-- | id | id   |
-- | 1  | 3    |
-- | 1  | 2    |
-- | 1  | 1    |
-- | 2  | 3    |
-- | 2  | 1    |
-- | 3  | 3    |
-- | 3  | 1    |
-- | 4  | NULL |
-- | 5  | 3    |
-- | 5  | 1    |
-- | 6  | NULL |
-- The outer column is read again.
SELECT id, (SELECT x.t * 100 + y.t FROM y WHERE y.id = x.id AND y.t <> x.t) AS both_sides FROM x;
-- | id | both_sides |
-- | 1  | 107        |
-- | 2  | NULL       |
-- | 3  | 304        |
-- | 4  | 409        |
-- | 5  | NULL       |
-- | 6  | NULL       |
-- NULL is not unequal.
SELECT id, EXISTS (SELECT 1 FROM y WHERE y.m = x.m AND y.n <> x.n) AS other FROM x;
-- | id | other |
-- | 1  | 1     |
-- | 2  | 0     |
-- | 3  | 0     |
-- | 4  | 0     |
-- | 5  | 0     |
-- | 6  | 0     |
SELECT id, NOT EXISTS (SELECT 1 FROM y WHERE y.n <> x.n AND y.d <=> x.d) AS alone FROM x;
-- | id | alone |
-- | 1  | 1     |
-- | 2  | 1     |
-- | 3  | 1     |
-- | 4  | 1     |
-- | 5  | 1     |
-- | 6  | 1     |
