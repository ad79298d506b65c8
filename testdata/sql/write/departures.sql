-- answers: docs/writing.md, for what MySQL does otherwise or cannot show
CREATE TABLE t (id INT PRIMARY KEY, n INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- affected: 2

-- Keys are checked when every row has changed, and a subquery may read the table that is written.
UPDATE t SET id = 3 - id;
-- affected: 2
UPDATE t SET n = n - (SELECT MIN(n) FROM t);
-- affected: 2
UPDATE t, (SELECT 1) AS d SET id = n, n = id;
-- affected: 2
SELECT * FROM t;
-- | id | n |
-- | 0  | 2 |
-- | 10 | 1 |
UPDATE t AS a JOIN t AS b ON a.id < b.id SET a.n = 0, b.n = 0;
-- error: 1235

CREATE VIEW v AS SELECT * FROM t;
CREATE MATERIALIZED VIEW total AS SELECT SUM(n) AS n FROM t;
INSERT INTO v VALUES (5, 5);
-- error: 1288
UPDATE total SET n = 0;
-- error: 1288
DELETE v FROM v JOIN t USING (id);
-- error: 1288
DELETE FROM bourse.queries;
-- error: 1288

-- There is no zero date to stand in for a missing one.
CREATE TABLE days (day DATE NOT NULL);
INSERT IGNORE INTO days VALUES (NULL);
-- error: 1048
INSERT IGNORE INTO days VALUES ();
-- error: 1364

-- A file of the server's is read strictly, and all or nothing.
-- @write rows.tsv
-- > 3,30
-- > 4,4x
LOAD DATA INFILE 'rows.tsv' INTO TABLE t FIELDS TERMINATED BY ',';
-- error: 1265 line 2
LOAD DATA INFILE 'rows.tsv' IGNORE INTO TABLE t FIELDS TERMINATED BY ',';
-- affected: 2
LOAD DATA INFILE 'rows.tsv' INTO TABLE t FIELDS TERMINATED BY ',' (id, @skipped);
-- error: 1062
LOAD DATA INFILE 'missing.tsv' INTO TABLE t;
-- error: 29
SELECT * FROM total;
-- | n  |
-- | 37 |

-- Reading a column needs SELECT, even in a write.
CREATE USER clerk;
GRANT INSERT, UPDATE, DELETE ON script_departures.t TO clerk;
-- @connection clerk clerk
UPDATE script_departures.t SET n = n + 1;
-- error: 1142
DELETE FROM script_departures.t WHERE n = 1;
-- error: 1142
INSERT INTO script_departures.t VALUES (0, 0) ON DUPLICATE KEY UPDATE n = n + 1;
-- error: 1142
-- @connection main
CREATE TABLE other (id INT);
GRANT SELECT ON script_departures.* TO clerk;
-- @connection clerk
UPDATE script_departures.t, script_departures.other SET t.n = 0, other.id = 0;
-- error: 1142
