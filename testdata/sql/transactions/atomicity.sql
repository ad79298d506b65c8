-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL);
BEGIN;
INSERT INTO t VALUES (1, 1), (2, 2);
-- affected: 2
ROLLBACK;
SELECT COUNT(*) FROM t;
-- | COUNT(*) |
-- | 0        |

-- A failed statement is undone, and nothing else is.
START TRANSACTION;
INSERT INTO t VALUES (1, 1), (2, 2);
-- affected: 2
INSERT INTO t VALUES (3, 3), (1, 1);
-- error: 1062
UPDATE t SET n = NULLIF(n, 2) + 10;
-- error: 1048
UPDATE t SET n = n + 9223372036854775807;
-- error: 1690
UPDATE t SET n = n + 1;
-- affected: 2
SAVEPOINT a;
DELETE FROM t WHERE id = 1;
-- affected: 1
SAVEPOINT b;
INSERT INTO t VALUES (1, 100);
-- affected: 1
ROLLBACK TO b;
SELECT * FROM t;
-- | id | n |
-- | 2  | 3 |
ROLLBACK TO a;
ROLLBACK TO b;
-- error: 1305
INSERT INTO t VALUES (1, 100);
-- error: 1062
RELEASE SAVEPOINT a;
ROLLBACK TO a;
-- error: 1305
COMMIT;
-- @restart
SELECT * FROM t;
-- | id | n |
-- | 1  | 2 |
-- | 2  | 3 |

SET autocommit = 0;
INSERT INTO t VALUES (3, 3);
-- affected: 1
ROLLBACK;
INSERT INTO t VALUES (4, 4);
-- affected: 1
SET autocommit = 1;
ROLLBACK;

-- DDL and BEGIN commit what came before.
BEGIN;
INSERT INTO t VALUES (5, 5);
-- affected: 1
CREATE TABLE u (id INT);
ROLLBACK;
BEGIN;
INSERT INTO t VALUES (6, 6);
-- affected: 1
BEGIN;
INSERT INTO t VALUES (7, 7);
-- affected: 1
COMMIT AND CHAIN;
INSERT INTO t VALUES (8, 8);
-- affected: 1
CREATE TEMPORARY TABLE scratch (id INT);
INSERT INTO scratch VALUES (1);
-- affected: 1
ROLLBACK;
SELECT COUNT(*) FROM scratch;
-- | COUNT(*) |
-- | 0        |
SELECT id FROM t;
-- | id |
-- | 1  |
-- | 2  |
-- | 4  |
-- | 5  |
-- | 6  |
-- | 7  |

START TRANSACTION READ ONLY;
DELETE FROM t;
-- error: 1792
INSERT INTO scratch VALUES (2);
-- affected: 1
COMMIT;
