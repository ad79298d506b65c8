-- answers: what docs/tables.md says that Bourse lacks
CREATE TABLE parent (id INT PRIMARY KEY);
CREATE TABLE child (id INT, FOREIGN KEY (id) REFERENCES parent (id) ON DELETE CASCADE);
-- error: 1235 FOREIGN KEY
CREATE TABLE child (id INT REFERENCES parent (id));
-- error: 1235 FOREIGN KEY
CREATE TABLE child (id INT, CONSTRAINT fk FOREIGN KEY (id) REFERENCES parent (id) NOT ENFORCED);
SHOW WARNINGS;
-- | Level   | Code | Message |
-- | Warning | 1235 | Bourse does not support FOREIGN KEY constraints; the one to 'parent' was left out |
ALTER TABLE child ADD FOREIGN KEY (id) REFERENCES parent (id);
-- error: 1235 FOREIGN KEY
SET foreign_key_checks = 0;
ALTER TABLE child ADD FOREIGN KEY (id) REFERENCES parent (id);
SELECT @@warning_count AS n;
-- | n |
-- | 1 |
ALTER TABLE child DROP FOREIGN KEY fk;
-- error: 1091
CREATE TRIGGER g BEFORE INSERT ON child FOR EACH ROW SET NEW.id = 1;
-- error: 1235 triggers
CREATE DEFINER = root@localhost PROCEDURE p() SELECT 1;
-- error: 1235 stored procedures
DROP FUNCTION f;
-- error: 1235 stored functions
CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO DECLARE n INT;
-- error: 1235 DECLARE
CREATE TABLE bad (a INT) PARTITION BY HASH (a);
-- error: 1235 partitions
ALTER TABLE child DROP PARTITION p0;
-- error: 1235 partitions
CREATE TABLE bad (a POINT);
-- error: 1235 spatial
CREATE TABLE bad (a TEXT, FULLTEXT (a));
-- error: 1235 FULLTEXT
CREATE SPATIAL INDEX i ON child (id);
-- error: 1235 SPATIAL
CREATE INDEX i ON child ((id + 1));
-- error: 1235 expression
CREATE TABLE bad (a DECIMAL(39,2));
-- error: 1426 Maximum is 38
CREATE TABLE bad (a DOUBLE(8,2));
-- error: 1235 DECIMAL(M,D)
CREATE TABLE bad (a INT, b INT INVISIBLE);
-- error: 1235 INVISIBLE
CREATE TABLE bad (a INT) ENCRYPTION='Y';
-- error: 1235 ENCRYPTION
CREATE VIEW bad AS SELECT * FROM child WITH CHECK OPTION;
-- error: 1235 CHECK OPTION
SET sql_mode = 'PIPES_AS_CONCAT';
CREATE TABLE bad (a TEXT, b TEXT AS (a || 'x'));
-- error: 1235 sql_mode
SET sql_mode = DEFAULT;
CREATE TABLE bad (a INT PRIMARY KEY) ENGINE=HBASE;
-- error: 1433
CREATE TABLE bad (a INT PRIMARY KEY) CONNECTION='x';
-- error: 1433
CREATE TABLE bad (a INT PRIMARY KEY, b INT UNIQUE) ENGINE=HBASE CONNECTION='x';
-- error: 1235 UNIQUE
CREATE TABLE bad (a INT PRIMARY KEY AUTO_INCREMENT) ENGINE=HBASE CONNECTION='x';
-- error: 1235 AUTO_INCREMENT
ALTER TABLE parent ENGINE=HBASE;
-- error: 1235 ENGINE
CREATE TABLE bourse.mine (a INT);
-- error: 1044
DROP TABLE bourse.sources;
-- error: 1044
DROP DATABASE bourse;
-- error: 1044
CREATE DATABASE mysql;
-- error: 1044
RENAME TABLE child TO mysql.child;
-- error: 1044
