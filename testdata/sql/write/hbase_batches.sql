-- answers: worked out by MySQL's rules for counting rows, but for the large REPLACE, which counts each once
-- @needs BOURSE_HBASE
CREATE TABLE t (code VARCHAR(9), id INT, n BIGINT, PRIMARY KEY (code, id DESC))
  ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_batches?salt=0&splits=b,C';
TRUNCATE TABLE t;
CREATE TABLE digits (d INT);
INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
CREATE VIEW thousand AS SELECT a.d * 100 + b.d * 10 + c.d AS i FROM digits a, digits b, digits c;

-- The regions of 'b' and 'c' are still empty, and that of 'a' has one of the keys.
INSERT INTO t VALUES ('A', 999, 0);
INSERT INTO t SELECT ELT(d, 'a', 'b', 'c'), i, 1 FROM thousand, digits WHERE d BETWEEN 1 AND 3;
-- error: 1062 Duplicate entry 'a-999' for key 't.PRIMARY'
INSERT INTO t SELECT ELT(d, 'b', 'B'), i, 1 FROM thousand, digits WHERE d BETWEEN 1 AND 2;
-- error: 1062
INSERT IGNORE INTO t SELECT ELT(d, 'a', 'b', 'c'), i, 1 FROM thousand, digits WHERE d BETWEEN 1 AND 3;
-- affected: 2999
INSERT INTO t SELECT code, id + 1000, n FROM t;
-- affected: 3000
REPLACE INTO t SELECT 'c', i + 1500, 2 FROM thousand;
-- affected: 1500
INSERT INTO t SELECT 'b', i + 1500, 2 FROM thousand ON DUPLICATE KEY UPDATE n = n + 10;
-- affected: 1500
UPDATE t SET id = id + 1 WHERE code = 'a' ORDER BY id DESC;
-- affected: 2000
DELETE FROM t WHERE code = 'c' AND id < 1000;
-- affected: 1000
SELECT LOWER(code) AS c, COUNT(*), MIN(id), MAX(id), SUM(n) FROM t GROUP BY c;
-- | c | COUNT(*) | MIN(id) | MAX(id) | SUM(n) |
-- | a | 2000     | 1       | 2000    | 1998   |
-- | b | 2500     | 0       | 2499    | 8000   |
-- | c | 1500     | 1000    | 2499    | 2500   |

-- Of the rows with one key the last stays, over more than one round of calls.
REPLACE INTO t SELECT 'd', a.i, b.i FROM thousand a, thousand b WHERE b.i < 101 ORDER BY b.i;
-- affected: 101000
INSERT INTO t SELECT 'D', a.i, 0 FROM thousand a, thousand b WHERE b.i < 101 ON DUPLICATE KEY UPDATE n = n + 1;
-- affected: 202000
SELECT COUNT(*), MIN(n), MAX(n) FROM t WHERE code = 'd';
-- | COUNT(*) | MIN(n) | MAX(n) |
-- | 1000     | 201    | 201    |

-- @write rows.csv
-- > e,1,5
-- > E,1,6
-- > e,2,\N
LOAD DATA INFILE 'rows.csv' INTO TABLE t FIELDS TERMINATED BY ',';
-- error: 1062
LOAD DATA INFILE 'rows.csv' IGNORE INTO TABLE t FIELDS TERMINATED BY ',';
-- affected: 2
LOAD DATA INFILE 'rows.csv' REPLACE INTO TABLE t FIELDS TERMINATED BY ',' IGNORE 1 LINES;
-- affected: 3
SELECT * FROM t WHERE code = 'e';
-- | code | id | n    |
-- | E    | 1  | 6    |
-- | e    | 2  | NULL |

BEGIN;
INSERT INTO digits VALUES (10);
DELETE FROM t WHERE code = 'e' AND id = 1;
SAVEPOINT later;
ROLLBACK TO later;
SHOW COUNT(*) WARNINGS;
-- | @@session.warning_count |
-- | 0                       |
DELETE FROM t WHERE code = 'e';
ROLLBACK TO later;
SHOW WARNINGS;
-- | Level   | Code | Message |
-- | Warning | 1196 | <any>   |
ROLLBACK;
SHOW WARNINGS;
-- | Level   | Code | Message |
-- | Warning | 1196 | Some non-transactional changed tables couldn't be rolled back: writes to HBase are atomic by row only, and stay |
SELECT (SELECT COUNT(*) FROM t WHERE code = 'e') AS remote, COUNT(*) AS stored_ FROM digits;
-- | remote | stored_ |
-- | 0      | 10      |
INSERT INTO t VALUES ('f', 1, 1);
BEGIN;
DELETE FROM t WHERE code = 'none';
ROLLBACK;
SHOW COUNT(*) WARNINGS;
-- | @@session.warning_count |
-- | 0                       |
DROP TABLE t;

CREATE TABLE bad (id INT PRIMARY KEY) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_bad?splits=1,x';
-- error: 1433 first key column
CREATE TABLE bad (id INT PRIMARY KEY) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_bad?salt=256&splits=1,2,3,4';
-- error: 1433 1280 regions
CREATE TABLE bad (id INT PRIMARY KEY) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_bad?ttl=500ms';
-- error: 1433 whole number of seconds
