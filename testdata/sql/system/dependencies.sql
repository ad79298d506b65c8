-- answers: worked out from the definitions
CREATE TABLE ticks (ticker VARCHAR(8), price DECIMAL(8,2));
CREATE TABLE sectors (ticker VARCHAR(8), sector VARCHAR(8));
CREATE TABLE copied (ticker VARCHAR(8), high DECIMAL(8,2));
CREATE TABLE unused (n INT);
CREATE TABLE bills (piece VARCHAR(8) PRIMARY KEY, amount DECIMAL(8,2));
CREATE SOURCE drops INTO ticks FROM FILES WITH (path = 'drop/*.csv');
CREATE VIEW priced AS SELECT * FROM ticks WHERE price > 0;
CREATE MATERIALIZED VIEW highs AS SELECT ticker, MAX(price) AS high FROM priced GROUP BY ticker;
CREATE MATERIALIZED VIEW hourly REFRESH EVERY '1h' AS SELECT COUNT(*) AS n FROM sectors;
CREATE CUBE market FROM ticks JOIN sectors USING (ticker) DIMENSIONS (sector) MEASURES (COUNT(*) AS trades) ROLLUPS (());
CREATE ALERT spikes AS SELECT ticker FROM highs WHERE high > 99;
CREATE SINK copier FROM highs INTO TABLE copied;
CREATE MAPPING billing FROM bills TO 'SAGE-AR-INV' (INVOICE_ID = piece, AMOUNT = amount);
SELECT from_kind, from_name, to_kind, to_name FROM bourse.dependencies;
-- | from_kind         | from_name | to_kind           | to_name |
-- | source            | drops     | table             | ticks   |
-- | table             | ticks     | view              | priced  |
-- | view              | priced    | materialized view | highs   |
-- | table             | sectors   | materialized view | hourly  |
-- | table             | ticks     | cube              | market  |
-- | table             | sectors   | cube              | market  |
-- | materialized view | highs     | alert             | spikes  |
-- | materialized view | highs     | sink              | copier  |
-- | sink              | copier    | table             | copied  |
-- | table             | bills     | mapping           | billing |
-- | mapping           | billing   | dataset           | ar_inv  |
SELECT from_database, to_database FROM bourse.dependencies WHERE from_kind = 'mapping';
-- | from_database       | to_database |
-- | script_dependencies | hfo         |

-- A reader sees a step only if both of its ends are theirs to read.
CREATE USER flow_reader;
GRANT SELECT ON highs TO flow_reader;
GRANT SELECT ON spikes TO flow_reader;
-- @connection reader flow_reader
SELECT from_name, to_name FROM bourse.dependencies;
-- | from_name | to_name |
-- | highs     | spikes  |
-- | highs     | copier  |
SELECT kind, name, state FROM bourse.pipelines;
-- | kind              | name   | state   |
-- | materialized view | highs  | live    |
-- | sink              | copier | running |
SELECT * FROM bourse.sinks;
-- error: 1142
SELECT cube_name FROM bourse.cube_dimensions UNION ALL SELECT cube_name FROM bourse.cube_measures
  UNION ALL SELECT cube_name FROM bourse.cube_hierarchies UNION ALL SELECT cube_name FROM bourse.cube_rollups;
-- | cube_name |
-- @connection main
DROP USER flow_reader;

DROP SINK copier;
RENAME TABLE copied TO kept;
CREATE SINK keeper FROM spikes INTO TABLE kept;
-- @restart
SELECT from_name, to_name FROM bourse.dependencies WHERE 'sink' IN (from_kind, to_kind);
-- | from_name | to_name |
-- | spikes    | keeper  |
-- | keeper    | kept    |

-- A table that is read both by name and through a view has both steps.
CREATE MATERIALIZED VIEW twice AS SELECT price FROM priced UNION ALL SELECT price FROM `ticks`;
SELECT from_name FROM bourse.dependencies WHERE to_name = 'twice';
-- | from_name |
-- | ticks     |
-- | priced    |
