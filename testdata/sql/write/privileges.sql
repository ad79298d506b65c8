-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, n INT);
CREATE TABLE secret (id INT, n INT);
INSERT INTO t VALUES (1, 1), (2, 2);
-- affected: 2
INSERT INTO secret VALUES (1, 42);
-- affected: 1
DROP USER IF EXISTS write_clerk;
CREATE USER write_clerk;
GRANT INSERT ON script_privileges.t TO write_clerk;
-- @connection clerk write_clerk
USE script_privileges;
INSERT INTO t VALUES (3, 3);
-- affected: 1
INSERT INTO secret VALUES (3, 3);
-- error: 1142
INSERT INTO t SELECT id + 10, n FROM secret;
-- error: 1142
INSERT INTO t VALUES (4, (SELECT n FROM secret));
-- error: 1142
REPLACE INTO t VALUES (1, 0);
-- error: 1142
INSERT INTO t VALUES (1, 0) ON DUPLICATE KEY UPDATE n = 0;
-- error: 1142
UPDATE t SET n = 0;
-- error: 1142
DELETE FROM t;
-- error: 1142
LOAD DATA INFILE 'any.csv' INTO TABLE t;
-- error: 1045
-- @connection main
GRANT UPDATE, DELETE ON script_privileges.t TO write_clerk;
-- @connection clerk
REPLACE INTO t VALUES (1, 0);
-- affected: 2
INSERT INTO t VALUES (1, 0) ON DUPLICATE KEY UPDATE n = 5;
-- affected: 2
UPDATE t SET n = 6;
-- affected: 3
UPDATE t, secret SET t.n = 0;
-- error: 1142
-- @connection main
GRANT SELECT ON script_privileges.* TO write_clerk;
-- @close clerk
-- @connection clerk write_clerk
USE script_privileges;
UPDATE t JOIN secret USING (id) SET t.n = secret.n;
-- affected: 1
DELETE secret FROM t JOIN secret USING (id);
-- error: 1142
DELETE t FROM t JOIN secret USING (id);
-- affected: 1
-- @connection main
DROP USER write_clerk;
SELECT * FROM t;
-- | id | n |
-- | 2  | 6 |
-- | 3  | 6 |
