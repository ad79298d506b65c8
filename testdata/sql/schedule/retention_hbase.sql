-- answers: worked out from the rows
-- @needs BOURSE_HBASE
CREATE TABLE t (id INT PRIMARY KEY, ts DATETIME) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_retention';
TRUNCATE TABLE t;
INSERT INTO t VALUES (1, NOW() - INTERVAL 1 DAY), (2, NOW() + INTERVAL 1 DAY), (4, NULL);
CREATE MATERIALIZED VIEW tally AS SELECT SUM(id) AS ids FROM t;
ALTER TABLE t RETENTION '5s';
-- @retry
SELECT SUM(id) AS kept, (SELECT ids FROM tally) AS followed FROM t;
-- | kept | followed |
-- | 6    | 6        |
DROP MATERIALIZED VIEW tally;
DROP TABLE t;
