-- answers: mysql
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(9) UNIQUE, n INT DEFAULT 0);
INSERT INTO t (name) VALUES ('a'), ('b');
-- affected: 2
SELECT LAST_INSERT_ID();
-- | LAST_INSERT_ID() |
-- | 1                |
INSERT INTO t VALUES (10, 'c', id);
-- affected: 1
SELECT LAST_INSERT_ID();
-- | LAST_INSERT_ID() |
-- | 1                |
INSERT INTO t VALUES (0, 'd', id), (NULL, 'e', 0), (DEFAULT, 'f', 0), (-5, 'g', 0);
-- affected: 4
SELECT LAST_INSERT_ID();
-- | LAST_INSERT_ID() |
-- | 11               |
INSERT INTO t (id, name) VALUES (5, 'h'), (NULL, 'i'), (30, 'j'), (NULL, 'k');
-- affected: 4
INSERT INTO t (name) VALUES ('l');
-- affected: 1
INSERT INTO t (name) VALUES ('a');
-- error: 1062
INSERT INTO t (id, name) VALUES (900, 'a');
-- error: 1062
INSERT IGNORE INTO t (name) VALUES ('a'), ('m'), ('b'), ('n');
-- affected: 2
SELECT LAST_INSERT_ID();
-- | LAST_INSERT_ID() |
-- | 35               |
INSERT INTO t (name) VALUES ('a'), ('o') ON DUPLICATE KEY UPDATE n = n + 1;
-- affected: 3
SELECT LAST_INSERT_ID();
-- | LAST_INSERT_ID() |
-- | 39               |
INSERT INTO t (name) VALUES ('b') ON DUPLICATE KEY UPDATE id = LAST_INSERT_ID(id);
-- affected: 0
SELECT LAST_INSERT_ID();
-- | LAST_INSERT_ID() |
-- | 2                |
REPLACE INTO t (name) VALUES ('c');
-- affected: 2
INSERT INTO t (name) SELECT CONCAT(name, name) FROM t WHERE name < 'e' ORDER BY name DESC;
-- affected: 4
SELECT LAST_INSERT_ID();
-- | LAST_INSERT_ID() |
-- | 43               |
INSERT INTO t (name) VALUES ('p');
-- affected: 1
UPDATE t SET id = 100 WHERE name = 'p';
-- affected: 1
INSERT INTO t (name) VALUES ('q');
-- affected: 1
UPDATE t SET id = NULL WHERE name = 'p';
-- error: 1048
SELECT * FROM t;
-- | id  | name | n |
-- | -5  | g    | 0 |
-- | 1   | a    | 1 |
-- | 2   | b    | 0 |
-- | 5   | h    | 0 |
-- | 11  | d    | 0 |
-- | 12  | e    | 0 |
-- | 13  | f    | 0 |
-- | 15  | i    | 0 |
-- | 30  | j    | 0 |
-- | 31  | k    | 0 |
-- | 33  | l    | 0 |
-- | 35  | m    | 0 |
-- | 36  | n    | 0 |
-- | 39  | o    | 0 |
-- | 42  | c    | 0 |
-- | 43  | dd   | 0 |
-- | 44  | cc   | 0 |
-- | 45  | bb   | 0 |
-- | 46  | aa   | 0 |
-- | 100 | p    | 0 |
-- | 101 | q    | 0 |
DELETE FROM t WHERE id >= 100;
-- affected: 2
BEGIN;
INSERT INTO t (name) VALUES ('r');
-- affected: 1
ROLLBACK;
INSERT INTO t (name) VALUES ('s');
-- affected: 1
DELETE FROM t WHERE name = 's';
-- affected: 1
-- @restart
INSERT INTO t (name) VALUES ('u');
-- affected: 1
SELECT id FROM t WHERE name = 'u';
-- | id  |
-- | 104 |
SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO';
INSERT INTO t (id, name) VALUES (0, 'v');
-- affected: 1
SELECT id FROM t WHERE name = 'v';
-- | id |
-- | 0  |
SET sql_mode = DEFAULT;

CREATE TABLE small (id TINYINT AUTO_INCREMENT PRIMARY KEY) AUTO_INCREMENT = 126;
INSERT INTO small VALUES (), ();
-- affected: 2
INSERT INTO small VALUES ();
-- error: 1062
INSERT INTO small SELECT NULL;
-- error: 1062
SELECT * FROM small;
-- | id  |
-- | 126 |
-- | 127 |
CREATE TABLE mixed (id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY);
INSERT INTO mixed VALUES (NULL), (1);
-- error: 1062
INSERT INTO mixed SELECT NULL UNION ALL SELECT 3;
-- error: 1062
INSERT INTO mixed VALUES (18446744073709551000), (NULL);
-- affected: 2
SELECT * FROM mixed;
-- | id                   |
-- | 18446744073709551000 |
-- | 18446744073709551001 |

-- Numbers follow the ORDER BY, whatever the select list holds.
CREATE TABLE ranked (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(9), below INT, twice INT AS (below * 2));
INSERT INTO ranked (name, below) SELECT name, (SELECT SUM(u.id) FROM t AS u WHERE u.id < t.id) FROM t ORDER BY name DESC LIMIT 12;
-- affected: 12
INSERT INTO ranked (name, below) SELECT name, (SELECT SUM(u.id) FROM t AS u WHERE u.id < t.id) FROM t ORDER BY name;
-- affected: 21
SELECT * FROM ranked;
-- | id | name | below | twice |
-- | 1  | v    | -5    | -10   |
-- | 2  | u    | 478   | 956   |
-- | 3  | o    | 219   | 438   |
-- | 4  | n    | 183   | 366   |
-- | 5  | m    | 148   | 296   |
-- | 6  | l    | 115   | 230   |
-- | 7  | k    | 84    | 168   |
-- | 8  | j    | 54    | 108   |
-- | 9  | i    | 39    | 78    |
-- | 10 | h    | -2    | -4    |
-- | 11 | g    | NULL  | NULL  |
-- | 12 | f    | 26    | 52    |
-- | 16 | a    | -5    | -10   |
-- | 17 | aa   | 432   | 864   |
-- | 18 | b    | -4    | -8    |
-- | 19 | bb   | 387   | 774   |
-- | 20 | c    | 258   | 516   |
-- | 21 | cc   | 343   | 686   |
-- | 22 | d    | 3     | 6     |
-- | 23 | dd   | 300   | 600   |
-- | 24 | e    | 14    | 28    |
-- | 25 | f    | 26    | 52    |
-- | 26 | g    | NULL  | NULL  |
-- | 27 | h    | -2    | -4    |
-- | 28 | i    | 39    | 78    |
-- | 29 | j    | 54    | 108   |
-- | 30 | k    | 84    | 168   |
-- | 31 | l    | 115   | 230   |
-- | 32 | m    | 148   | 296   |
-- | 33 | n    | 183   | 366   |
-- | 34 | o    | 219   | 438   |
-- | 35 | u    | 478   | 956   |
-- | 36 | v    | -5    | -10   |
