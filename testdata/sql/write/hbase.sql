-- answers: MySQL 8.4, with t as an InnoDB table
-- @needs BOURSE_HBASE
CREATE TABLE t (id INT, code VARCHAR(5), n INT NOT NULL DEFAULT 0, note VARCHAR(5), PRIMARY KEY (code, id))
  ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_writes?salt=2';
TRUNCATE TABLE t;
CREATE TABLE s (id INT PRIMARY KEY, n INT);
INSERT INTO s VALUES (1, 10), (2, 20), (9, 90);
-- affected: 3
INSERT INTO t VALUES (1, 'a', 1, 'x'), (2, 'a', 2, 'y'), (3, 'b', 3, NULL);
-- affected: 3
INSERT INTO t VALUES (4, 'a', 0, NULL), (1, 'A', 0, NULL);
-- error: 1062
INSERT INTO t (id, code) SELECT id, 'A' FROM s;
-- error: 1062
INSERT INTO t (id, code) SELECT 7, 'c' FROM s;
-- error: 1062
INSERT INTO t (id, code, n) SELECT id, 'c', NULLIF(n, 90) FROM s;
-- error: 1048
INSERT IGNORE INTO t (id, code) SELECT id, 'A' FROM s;
-- affected: 1
REPLACE INTO t (id, code) VALUES (1, 'A'), (5, 'e'), (5, 'e');
-- affected: 4
INSERT INTO t (id, code) VALUES (2, 'a'), (2, 'a'), (2, 'a') ON DUPLICATE KEY UPDATE id = id + 10, n = n + 1;
-- error: 1062
INSERT INTO t (id, code) VALUES (2, 'a'), (2, 'a') ON DUPLICATE KEY UPDATE id = id + 20, n = n + 1;
-- affected: 3
SELECT * FROM t;
-- | id | code | n | note |
-- | 1  | A    | 0 | NULL |
-- | 2  | a    | 0 | NULL |
-- | 9  | A    | 0 | NULL |
-- | 22 | a    | 3 | y    |
-- | 3  | b    | 3 | NULL |
-- | 5  | e    | 0 | NULL |
UPDATE t SET id = id + 1 ORDER BY id DESC;
-- affected: 6
UPDATE t SET id = 2 WHERE code = 'a';
-- error: 1062
UPDATE t SET code = 'B' WHERE code = 'b';
-- affected: 1
UPDATE IGNORE t SET id = 2 WHERE code = 'a';
-- affected: 0
UPDATE t JOIN s USING (id) SET t.n = 77, s.n = 0;
-- affected: 2
DELETE FROM t WHERE id = 6;
-- affected: 1
SELECT * FROM t;
-- | id | code | n  | note |
-- | 2  | A    | 77 | NULL |
-- | 3  | a    | 0  | NULL |
-- | 10 | A    | 0  | NULL |
-- | 23 | a    | 3  | y    |
-- | 4  | B    | 3  | NULL |
DELETE t, s FROM s LEFT JOIN t USING (id) WHERE id < 3;
-- affected: 3
SELECT * FROM t;
-- | id | code | n | note |
-- | 3  | a    | 0 | NULL |
-- | 10 | A    | 0 | NULL |
-- | 23 | a    | 3 | y    |
-- | 4  | B    | 3 | NULL |
SELECT * FROM s;
-- | id | n  |
-- | 9  | 90 |
DROP TABLE t;
