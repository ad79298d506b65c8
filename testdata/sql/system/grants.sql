-- answers: mysql
DROP USER IF EXISTS gr_ann, gr_bob, gr_reader;
CREATE USER gr_ann, gr_bob;
CREATE TABLE trades (id INT PRIMARY KEY, amount DECIMAL(8,2));
CREATE TABLE salaries (id INT PRIMARY KEY, amount DECIMAL(8,2));
INSERT INTO trades VALUES (1, 10), (2, 20);
-- affected: 2
INSERT INTO salaries VALUES (1, 500), (2, 700);
-- affected: 2
CREATE VIEW payroll AS SELECT SUM(amount) AS total FROM salaries;
CREATE SQL SECURITY INVOKER VIEW own_payroll AS SELECT SUM(amount) AS total FROM salaries;

-- @connection ann gr_ann
USE script_grants;
-- error: 1044
SELECT * FROM script_grants.trades;
-- error: 1142
SELECT * FROM script_grants.absent;
-- error: 1142
SHOW DATABASES;
-- | Database           |
-- | information_schema |
-- | performance_schema |
SHOW TABLES FROM script_grants;
-- error: 1044

-- @connection main
GRANT SELECT, INSERT ON trades TO gr_ann;
GRANT SELECT ON payroll TO gr_ann;
GRANT SELECT ON own_payroll TO gr_ann;
GRANT SELECT ON absent TO gr_ann;
-- error: 1146
GRANT SELECT ON trades TO gr_nobody;
-- error: 1410
GRANT FILE ON script_grants.* TO gr_ann;
-- error: 1221
SHOW GRANTS FOR gr_ann;
-- | Grants for gr_ann@%                |
-- | GRANT USAGE ON *.* TO `gr_ann`@`%` |
-- | GRANT SELECT ON `script_grants`.`own_payroll` TO `gr_ann`@`%` |
-- | GRANT SELECT ON `script_grants`.`payroll` TO `gr_ann`@`%` |
-- | GRANT SELECT, INSERT ON `script_grants`.`trades` TO `gr_ann`@`%` |

-- @restart
-- @connection ann gr_ann
USE script_grants;
SHOW TABLES;
-- | Tables_in_script_grants |
-- | own_payroll             |
-- | payroll                 |
-- | trades                  |
SELECT table_name FROM information_schema.tables WHERE table_schema = 'script_grants';
-- | TABLE_NAME  |
-- | own_payroll |
-- | payroll     |
-- | trades      |
SELECT DISTINCT table_name FROM information_schema.columns WHERE table_schema = 'script_grants';
-- | TABLE_NAME  |
-- | own_payroll |
-- | payroll     |
-- | trades      |
SELECT * FROM trades;
-- | id | amount |
-- | 1  | 10.00  |
-- | 2  | 20.00  |
INSERT INTO trades VALUES (3, 30);
-- affected: 1
UPDATE trades SET amount = 0;
-- error: 1142
DELETE FROM trades;
-- error: 1142
REPLACE INTO trades VALUES (3, 0);
-- error: 1142
INSERT INTO trades VALUES (3, 0) ON DUPLICATE KEY UPDATE amount = 0;
-- error: 1142
TRUNCATE trades;
-- error: 1142
DROP TABLE trades;
-- error: 1142
ALTER TABLE trades ADD note INT;
-- error: 1142
CREATE TABLE mine (id INT);
-- error: 1142
CREATE TEMPORARY TABLE mine (id INT);
-- error: 1044
CREATE DATABASE script_grants_mine;
-- error: 1044
DROP DATABASE script_grants;
-- error: 1044

-- No other way leads to a table that was not granted.
SELECT * FROM salaries;
-- error: 1142
SELECT (SELECT MAX(amount) FROM salaries);
-- error: 1142
SELECT id FROM trades WHERE id IN (SELECT id FROM salaries);
-- error: 1142
WITH s AS (SELECT * FROM salaries) SELECT * FROM s;
-- error: 1142
INSERT INTO trades SELECT id + 10, amount FROM salaries;
-- error: 1142
EXPLAIN SELECT * FROM salaries;
-- error: 1142
DESCRIBE salaries;
-- error: 1142
SHOW CREATE TABLE salaries;
-- error: 1142
SHOW INDEX FROM salaries;
-- error: 1142

-- A view reads with its definer's privileges, unless it says otherwise.
SELECT * FROM payroll;
-- | total   |
-- | 1200.00 |
SELECT * FROM own_payroll;
-- error: 1356
SHOW CREATE VIEW payroll;
-- error: 1142

GRANT SELECT ON trades TO gr_bob;
-- error: 1142
-- @connection main
GRANT SELECT ON trades TO gr_ann WITH GRANT OPTION;
-- @connection ann
GRANT SELECT ON trades TO gr_bob;
GRANT DELETE ON trades TO gr_bob;
-- error: 1142
-- @connection bob gr_bob
SELECT COUNT(*) FROM script_grants.trades;
-- | COUNT(*) |
-- | 3        |

-- A revocation reaches sessions that are open, and statements that they have run before.
-- @connection main
REVOKE SELECT ON trades FROM gr_bob;
REVOKE SELECT ON trades FROM gr_bob;
-- error: 1147
-- @connection bob
SELECT COUNT(*) FROM script_grants.trades;
-- error: 1142

-- @connection main
CREATE ROLE gr_reader;
GRANT SELECT ON `script\_gr%`.* TO gr_reader;
GRANT gr_reader TO gr_bob;
GRANT gr_bob TO gr_reader;
-- error: 4027
SET DEFAULT ROLE ALL TO gr_bob;
SHOW GRANTS FOR gr_bob;
-- | Grants for gr_bob@%                   |
-- | GRANT USAGE ON *.* TO `gr_bob`@`%`    |
-- | GRANT `gr_reader`@`%` TO `gr_bob`@`%` |
SHOW GRANTS FOR gr_bob USING gr_reader;
-- | Grants for gr_bob@%                   |
-- | GRANT USAGE ON *.* TO `gr_bob`@`%`    |
-- | GRANT SELECT ON `script\\_gr%`.* TO `gr_bob`@`%` |
-- | GRANT `gr_reader`@`%` TO `gr_bob`@`%` |
-- @connection role gr_reader
-- error: 3118
-- @connection main
GRANT SELECT ON script_grants.* TO gr_reader;
-- @close bob
-- @connection bob gr_bob
SELECT SUM(amount) FROM script_grants.salaries;
-- | SUM(amount) |
-- | 1200.00     |
-- @connection main
DROP ROLE gr_reader;
-- @close bob
-- @connection bob gr_bob
SELECT SUM(amount) FROM script_grants.salaries;
-- error: 1142

-- @connection main
REVOKE ALL PRIVILEGES, GRANT OPTION FROM gr_ann;
GRANT ALL ON script_grants.* TO gr_ann;
SHOW GRANTS FOR gr_ann;
-- | Grants for gr_ann@%                |
-- | GRANT USAGE ON *.* TO `gr_ann`@`%` |
-- | GRANT ALL PRIVILEGES ON `script_grants`.* TO `gr_ann`@`%` |
SELECT grantee, privilege_type FROM information_schema.schema_privileges
WHERE table_schema = 'script_grants' AND privilege_type LIKE 'CREATE%';
-- | grantee      | privilege_type          |
-- | 'gr_ann'@'%' | CREATE                  |
-- | 'gr_ann'@'%' | CREATE TEMPORARY TABLES |
-- | 'gr_ann'@'%' | CREATE VIEW             |
-- | 'gr_ann'@'%' | CREATE ROUTINE          |
DROP USER gr_ann, gr_bob;
