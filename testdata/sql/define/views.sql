-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, price DECIMAL(6,2));
INSERT INTO t VALUES (1, 1.5), (2, 2.5);
-- affected: 2
CREATE VIEW everything AS SELECT * FROM t;
CREATE ALGORITHM=MERGE DEFINER=CURRENT_USER SQL SECURITY INVOKER VIEW doubled (k, twice) AS SELECT id, price  *  /* by */ 2 FROM everything;
CREATE VIEW labelled AS SELECT id + 1, CONCAT('a long label, which is longer than any name of a column may be', id) FROM t WHERE id = 1;
SELECT * FROM doubled;
-- | k | twice |
-- | 1 | 3.00  |
-- | 2 | 5.00  |
SELECT * FROM labelled;
-- | id + 1 | Name_exp_2 |
-- | 2      | a long label, which is longer than any name of a column may be1 |
ALTER TABLE t ADD extra INT FIRST;
-- @restart
SELECT * FROM everything;
-- | id | price |
-- | 1  | 1.50  |
-- | 2  | 2.50  |
CREATE VIEW everything AS SELECT 1;
-- error: 1050
CREATE TABLE everything (a INT);
-- error: 1050
CREATE OR REPLACE VIEW everything AS SELECT id, price + 1 AS price FROM t;
SELECT * FROM doubled;
-- | k | twice |
-- | 1 | 5.00  |
-- | 2 | 7.00  |
ALTER VIEW doubled AS SELECT id FROM t UNION SELECT 9;
SELECT * FROM doubled;
-- | id |
-- | 1  |
-- | 2  |
-- | 9  |
SELECT table_name AS name, security_type AS security FROM information_schema.views WHERE table_schema = DATABASE();
-- | name       | security |
-- | everything | DEFINER  |
-- | doubled    | INVOKER  |
-- | labelled   | DEFINER  |
RENAME TABLE doubled TO ids;
SELECT COUNT(*) FROM ids;
-- | COUNT(*) |
-- | 3        |
ALTER VIEW nothing AS SELECT 1;
-- error: 1146
ALTER VIEW t AS SELECT 1;
-- error: 1347
CREATE OR REPLACE VIEW t AS SELECT 1;
-- error: 1347
CREATE VIEW bad (a) AS SELECT 1, 2;
-- error: 1353
CREATE VIEW bad AS SELECT id, id FROM t;
-- error: 1060
CREATE VIEW bad AS SELECT nothing FROM t;
-- error: 1054
CREATE VIEW bad AS SELECT * FROM nothing;
-- error: 1146
CREATE VIEW bad AS SELECT @x;
-- error: 1351
CREATE TEMPORARY TABLE passing (a INT);
CREATE VIEW bad AS SELECT * FROM passing;
-- error: 1352
CREATE VIEW above AS SELECT * FROM everything;
CREATE OR REPLACE VIEW everything AS SELECT * FROM above;
-- error: 1146
ALTER TABLE everything ADD a INT;
-- error: 1347
TRUNCATE everything;
-- error: 1146
CREATE TABLE bad LIKE everything;
-- error: 1347
DROP TABLE everything;
-- error: 1051
DROP TABLE IF EXISTS everything;
DROP VIEW t;
-- error: 1347
DROP VIEW IF EXISTS t;
-- error: 1347
DROP VIEW ids, nothing;
-- error: 1051
DROP VIEW IF EXISTS ids, nothing;
ALTER TABLE t DROP price;
SELECT * FROM everything;
-- error: 1356
DROP TABLE t;
SELECT * FROM labelled;
-- error: 1356
SHOW FULL TABLES;
-- | Tables_in_script_views | Table_type |
-- | above                  | VIEW       |
-- | everything             | VIEW       |
-- | labelled               | VIEW       |
