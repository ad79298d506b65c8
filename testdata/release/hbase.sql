-- answers: worked out from the rows above
-- @needs BOURSE_HBASE
CREATE TABLE trades (id BIGINT PRIMARY KEY, size INT) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/release_${RUN}?cache=columnar';
CREATE MATERIALIZED VIEW volume AS SELECT SUM(size) AS size FROM trades;
INSERT INTO trades VALUES (1, 100), (2, 50);

-- @restart
INSERT INTO trades VALUES (3, 7);
DELETE FROM trades WHERE id = 2;
SELECT size, (SELECT SUM(size) FROM trades) AS direct FROM volume;
-- | size | direct |
-- | 107  | 107    |
DROP MATERIALIZED VIEW volume;
DROP TABLE trades;
