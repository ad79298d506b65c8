-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9), price DECIMAL(8,3), KEY (name, price));
INSERT INTO t VALUES (1, 'one', 1.005), (2, NULL, 22.5), (3, 'ONE', NULL);
-- affected: 3
ALTER TABLE t ADD a INT NOT NULL, ADD COLUMN b CHAR(2) DEFAULT 'hi' FIRST, ADD c ENUM('x', 'y') NOT NULL AFTER id, ADD (d TEXT NOT NULL, e DATE);
SELECT * FROM t;
-- | b  | id | c | name | price  | a | d | e    |
-- | hi | 1  | x | one  | 1.005  | 0 |   | NULL |
-- | hi | 2  | x | NULL | 22.500 | 0 |   | NULL |
-- | hi | 3  | x | ONE  | NULL   | 0 |   | NULL |
ALTER TABLE t ADD f DATE NOT NULL;
-- error: 1292
ALTER TABLE t DROP a, DROP COLUMN d, DROP e, MODIFY price DECIMAL(6,2) AFTER b, CHANGE c kind VARCHAR(3) NOT NULL;
SELECT * FROM t;
-- | b  | price | id | kind | name |
-- | hi | 1.01  | 1  | x    | one  |
-- | hi | 22.50 | 2  | x    | NULL |
-- | hi | NULL  | 3  | x    | ONE  |
ALTER TABLE t RENAME COLUMN b TO kind, RENAME COLUMN kind TO b;
SELECT * FROM t;
-- | kind | price | id | b | name |
-- | hi   | 1.01  | 1  | x | one  |
-- | hi   | 22.50 | 2  | x | NULL |
-- | hi   | NULL  | 3  | x | ONE  |
ALTER TABLE t ALTER kind DROP DEFAULT, ALTER COLUMN price SET DEFAULT 7, COMMENT 'changed', CHANGE name label VARCHAR(20);
ALTER TABLE t DROP kind;
SHOW CREATE TABLE t;
-- | Table | Create Table |
-- | t     | CREATE TABLE `t` (\n  `price` decimal(6,2) DEFAULT '7.00',\n  `id` int NOT NULL,\n  `b` varchar(3) NOT NULL,\n  `label` varchar(20) DEFAULT NULL,\n  PRIMARY KEY (`id`),\n  KEY `name` (`label`,`price`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='changed' |

-- A change that the rows do not allow leaves the table as it was.
ALTER TABLE t MODIFY price DECIMAL(3,2);
-- error: 1264
ALTER TABLE t MODIFY label INT;
-- error: 1366
ALTER TABLE t MODIFY label VARCHAR(20) NOT NULL;
-- error: 1138
ALTER TABLE t MODIFY label CHAR(2);
-- error: 1406
ALTER TABLE t ADD UNIQUE (label);
-- error: 1062
SELECT * FROM t;
-- | price | id | b | label |
-- | 1.01  | 1  | x | one   |
-- | 22.50 | 2  | x | NULL  |
-- | NULL  | 3  | x | ONE   |
ALTER TABLE t MODIFY label VARCHAR(20) COLLATE utf8mb4_bin, ADD UNIQUE u (label);
ALTER TABLE t CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci;
-- error: 1062
ALTER TABLE t DROP KEY u, CONVERT TO CHARACTER SET latin1;
SELECT id FROM t WHERE label = 'one';
-- | id |
-- | 3  |
-- | 1  |
SELECT collation_name AS collated FROM information_schema.columns WHERE table_schema = DATABASE() AND column_name = 'label';
-- | collated          |
-- | latin1_swedish_ci |
ALTER TABLE t ADD twice DECIMAL(7,2) AS (price * 2) STORED;
ALTER TABLE t ADD more DECIMAL(7,2) DEFAULT (price + 1);
ALTER TABLE t MODIFY price INT;
SELECT id, price, twice, more FROM t;
-- | id | price | twice | more  |
-- | 1  | 1     | 2.00  | 2.01  |
-- | 2  | 23    | 46.00 | 23.50 |
-- | 3  | NULL  | NULL  | NULL  |
ALTER TABLE t ADD q DECIMAL(7,2) AS (1 / (id - 1)) STORED;
-- error: 1365
ALTER TABLE t DROP more;
ALTER TABLE t DROP price;
-- error: 3108
ALTER TABLE t RENAME COLUMN price TO cost;
-- error: 3108
ALTER TABLE t DROP nothing;
-- error: 1091
ALTER TABLE t MODIFY nothing INT;
-- error: 1054
ALTER TABLE t ADD z INT AFTER nothing;
-- error: 1054
ALTER TABLE t ALTER nothing SET DEFAULT 1;
-- error: 1054
ALTER TABLE t ALTER id SET DEFAULT 'x';
-- error: 1067
ALTER TABLE t ADD ID INT;
-- error: 1060
ALTER TABLE t RENAME COLUMN b TO id;
-- error: 1060
ALTER TABLE nothing ADD a INT;
-- error: 1146
CREATE TABLE lone (a INT);
ALTER TABLE lone DROP a;
-- error: 1090
ALTER TABLE lone RENAME TO t;
-- error: 1050

-- AUTO_INCREMENT numbers old rows, keeps a 0, and never gives a number twice.
INSERT INTO lone VALUES (30), (10), (20);
-- affected: 3
ALTER TABLE lone ADD id INT PRIMARY KEY AUTO_INCREMENT, RENAME TO counted;
SELECT * FROM counted;
-- | a  | id |
-- | 30 | 1  |
-- | 10 | 2  |
-- | 20 | 3  |
ALTER TABLE counted AUTO_INCREMENT = 100;
INSERT INTO counted (a) VALUES (40);
-- affected: 1
DELETE FROM counted WHERE a = 40;
-- affected: 1
UPDATE counted SET id = 0 WHERE id = 1;
-- affected: 1
ALTER TABLE counted MODIFY a BIGINT;
-- @restart
INSERT INTO counted (a) VALUES (50);
-- affected: 1
SELECT * FROM counted;
-- | a  | id  |
-- | 30 | 0   |
-- | 10 | 2   |
-- | 20 | 3   |
-- | 50 | 101 |
SELECT id, price, twice FROM t;
-- | id | price | twice |
-- | 1  | 1     | 2.00  |
-- | 2  | 23    | 46.00 |
-- | 3  | NULL  | NULL  |
TRUNCATE counted;
INSERT INTO counted (a) VALUES (60);
-- affected: 1
SELECT * FROM counted;
-- | a  | id |
-- | 60 | 1  |

-- Instants stay as they were, and wall clocks convert in the session's zone.
CREATE TABLE clock (a TIMESTAMP, b TIMESTAMP, c DATETIME);
SET time_zone = '+00:00';
INSERT INTO clock VALUES ('2024-01-01 12:00:00', '2024-01-01 12:00:00', '2024-01-01 12:00:00');
-- affected: 1
SET time_zone = '+08:00';
ALTER TABLE clock MODIFY a TIMESTAMP(3), MODIFY b DATETIME, MODIFY c TIMESTAMP;
SET time_zone = '+00:00';
SELECT * FROM clock;
-- | a                       | b                   | c                   |
-- | 2024-01-01 12:00:00.000 | 2024-01-01 20:00:00 | 2024-01-01 04:00:00 |
