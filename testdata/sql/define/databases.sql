-- answers: mysql
DROP DATABASE IF EXISTS define_mart;
CREATE DATABASE define_mart CHARACTER SET latin1;
CREATE SCHEMA define_mart;
-- error: 1007
CREATE DATABASE IF NOT EXISTS define_mart;
SHOW WARNINGS;
-- | Level | Code | Message |
-- | Note  | 1007 | Can't create database 'define_mart'; database exists |
CREATE TABLE define_mart.before_it (a CHAR(1));
ALTER DATABASE define_mart DEFAULT COLLATE = utf8mb4_bin;
CREATE TABLE define_mart.after_it (a CHAR(1));
CREATE TABLE moved (a INT);
INSERT INTO moved VALUES (1);
-- affected: 1
RENAME TABLE moved TO define_mart.moved;
-- @restart
SHOW CREATE DATABASE define_mart;
-- | Database    | Create Database |
-- | define_mart | CREATE DATABASE `define_mart` /*!40100 DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */ /*!80016 DEFAULT ENCRYPTION='N' */ |
SELECT table_name AS name, collation_name AS collated FROM information_schema.columns WHERE table_schema = 'define_mart';
-- | name      | collated          |
-- | after_it  | utf8mb4_bin       |
-- | before_it | latin1_swedish_ci |
-- | moved     | NULL              |
SELECT * FROM define_mart.moved;
-- | a |
-- | 1 |
CREATE DATABASE `define_bad `;
-- error: 1102
CREATE DATABASE define_bad CHARACTER SET klingon;
-- error: 1115
CREATE TABLE define_nowhere.t (a INT);
-- error: 1049
DROP DATABASE define_nowhere;
-- error: 1008
CREATE TABLE information_schema.t (a INT);
-- error: 1044

DROP USER IF EXISTS define_clerk;
CREATE USER define_clerk;
GRANT SELECT ON define_mart.moved TO define_clerk;
-- @connection clerk define_clerk
CREATE TABLE t (a INT);
-- error: 1046
CREATE DATABASE define_other;
-- error: 1044
DROP DATABASE define_mart;
-- error: 1044
ALTER DATABASE define_mart CHARACTER SET latin1;
-- error: 1044
CREATE TABLE define_mart.t (a INT);
-- error: 1142
CREATE TEMPORARY TABLE define_mart.t (a INT);
-- error: 1044
CREATE VIEW define_mart.v AS SELECT 1;
-- error: 1142
ALTER TABLE define_mart.moved ADD b INT;
-- error: 1142
CREATE INDEX i ON define_mart.moved (a);
-- error: 1142
RENAME TABLE define_mart.moved TO define_mart.t;
-- error: 1142
TRUNCATE define_mart.moved;
-- error: 1142
DROP TABLE define_mart.moved;
-- error: 1142
DROP TABLE IF EXISTS define_mart.nothing;
-- error: 1142
-- @close clerk
-- @connection main
GRANT CREATE, CREATE VIEW, INDEX, CREATE TEMPORARY TABLES ON define_mart.* TO define_clerk;
-- @connection clerk define_clerk
USE define_mart;
CREATE TABLE t LIKE moved;
CREATE TABLE u LIKE after_it;
-- error: 1142
CREATE TABLE u SELECT * FROM moved;
-- error: 1142
CREATE UNIQUE INDEX i ON moved (a);
CREATE VIEW v AS SELECT * FROM moved;
CREATE VIEW w AS SELECT * FROM after_it;
-- error: 1142
CREATE OR REPLACE VIEW v AS SELECT 1;
-- error: 1142
CREATE DEFINER = root@localhost VIEW w AS SELECT 1;
-- error: 1227
CREATE TEMPORARY TABLE own SELECT * FROM moved;
ALTER TABLE own ADD b INT;
SELECT * FROM own;
-- | a | b    |
-- | 1 | NULL |
DROP TABLE own;
-- @close clerk
-- @connection main
DROP USER define_clerk;
USE define_mart;
DROP DATABASE define_mart;
-- affected: 5
SELECT DATABASE();
-- | DATABASE() |
-- | NULL       |
SELECT * FROM define_mart.moved;
-- error: 1049
