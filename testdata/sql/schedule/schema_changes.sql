-- answers: worked out from the statements
CREATE MATERIALIZED VIEW drops AS SELECT name FROM bourse.schema_changes WHERE action = 'drop' AND database_name = 'script_schema_changes';
CREATE ALERT altered AS SELECT name, detail FROM bourse.schema_changes WHERE action = 'alter' AND database_name = 'script_schema_changes';
CREATE TABLE t (id INT, gone INT);
CREATE TABLE IF NOT EXISTS t (id INT);
CREATE TEMPORARY TABLE passing (id INT);
ALTER TABLE t ADD price DECIMAL(6,2), DROP gone, MODIFY id BIGINT NOT NULL;
ALTER TABLE t DROP missing;
-- error: 1091
RENAME TABLE t TO u;
CREATE MATERIALIZED VIEW v AS SELECT id FROM u;
TRUNCATE u;
REFRESH MATERIALIZED VIEW v;
CREATE EVENT e ON SCHEDULE EVERY 1 DAY DISABLE DO SELECT 1;
DROP MATERIALIZED VIEW v;
DROP TABLE u;
-- @restart
SELECT name, kind, action, user FROM bourse.schema_changes WHERE database_name = DATABASE() AND kind <> 'database' ORDER BY changed_at;
-- | name    | kind              | action   | user |
-- | drops   | materialized view | create   | root |
-- | altered | alert             | create   | root |
-- | t       | table             | create   | root |
-- | t       | table             | alter    | root |
-- | u       | table             | rename   | root |
-- | v       | materialized view | create   | root |
-- | u       | table             | truncate | root |
-- | e       | event             | create   | root |
-- | v       | materialized view | drop     | root |
-- | u       | table             | drop     | root |
SELECT * FROM drops;
-- | name |
-- | v    |
-- | u    |
SELECT name, detail FROM altered;
-- | name | detail                                                                                           |
-- | t    | changed column id from int to bigint NOT NULL; dropped column gone; added column price decimal(6,2) |

CREATE DATABASE other;
CREATE USER ann;
GRANT ALL ON other.* TO ann;
GRANT SELECT, REFERENCES ON bourse.* TO ann;
-- @connection ann ann
CREATE TABLE other.mine (id INT);
SELECT name, statement FROM bourse.schema_changes;
-- | name  | statement                        |
-- | other | CREATE DATABASE other            |
-- | mine  | CREATE TABLE other.mine (id INT) |
CREATE MATERIALIZED VIEW other.spy AS SELECT * FROM bourse.schema_changes;
-- error: 1227
DROP DATABASE other;
-- @connection main
CHECK TABLE drops;
-- | Table                       | Op    | Msg_type | Msg_text |
-- | script_schema_changes.drops | check | status   | OK       |
