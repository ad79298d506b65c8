-- answers: mysql
CREATE TABLE t (id INT, at TIMESTAMP NOT NULL);
INSERT INTO t VALUES (1, '2024-11-03 05:30:00'), (2, '2024-11-03 06:30:00'), (3, '2024-11-03 06:10:00');
-- affected: 3
CREATE VIEW v AS SELECT * FROM t;
SET time_zone = 'America/New_York';
SELECT id, at, UNIX_TIMESTAMP(at) FROM t ORDER BY at, id;
-- | id | at                  | UNIX_TIMESTAMP(at) |
-- | 1  | 2024-11-03 01:30:00 | 1730611800         |
-- | 3  | 2024-11-03 01:10:00 | 1730614200         |
-- | 2  | 2024-11-03 01:30:00 | 1730615400         |
SELECT id, UNIX_TIMESTAMP(at) FROM (SELECT * FROM v) d;
-- | id | UNIX_TIMESTAMP(at) |
-- | 1  | 1730611800         |
-- | 2  | 1730611800         |
-- | 3  | 1730610600         |
SELECT a.id, b.at, b.at IS NULL FROM t a LEFT JOIN t b ON a.id = b.id + 2;
-- | id | at                  | b.at IS NULL |
-- | 1  | NULL                | 1            |
-- | 2  | NULL                | 1            |
-- | 3  | 2024-11-03 01:30:00 | 0            |
SELECT at, COUNT(*) FROM t GROUP BY at;
-- | at                  | COUNT(*) |
-- | 2024-11-03 01:30:00 | 2        |
-- | 2024-11-03 01:10:00 | 1        |
SELECT DISTINCT at FROM t;
-- | at                  |
-- | 2024-11-03 01:30:00 |
-- | 2024-11-03 01:10:00 |
SELECT a.id, b.id FROM t a JOIN t b USING (at);
-- | id | id |
-- | 2  | 1  |
-- | 1  | 1  |
-- | 2  | 2  |
-- | 1  | 2  |
-- | 3  | 3  |
SELECT MIN(at), MAX(at) FROM t;
-- | MIN(at)             | MAX(at)             |
-- | 2024-11-03 01:10:00 | 2024-11-03 01:30:00 |
