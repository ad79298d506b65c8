-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT COMMENT 'it''s the key', a INT DEFAULT -5, b DECIMAL(6,2) NOT NULL DEFAULT 1.005, c BOOL DEFAULT TRUE,
  d VARCHAR(9) DEFAULT 'a''b\\c', e DATE DEFAULT '2024-2-9', f DATETIME(3) DEFAULT 20240209010203, g TIME DEFAULT '1:2:3', h BIT(4) DEFAULT 5,
  i ENUM('x', 'Y') DEFAULT 'y', j SET('p', 'q') DEFAULT 'q,p', k DOUBLE DEFAULT 1e3, l VARBINARY(2) DEFAULT 0xFF00, m YEAR DEFAULT 24,
  n BIGINT DEFAULT -9223372036854775808, o TEXT DEFAULT NULL, p FLOAT DEFAULT +1.5, q INT DEFAULT 0x10) AUTO_INCREMENT=40 COMMENT='prices';
SHOW CREATE TABLE t;
-- | Table | Create Table |
-- | t     | CREATE TABLE `t` (\n  `id` int NOT NULL AUTO_INCREMENT COMMENT 'it''s the key',\n  `a` int DEFAULT '-5',\n  `b` decimal(6,2) NOT NULL DEFAULT '1.01',\n  `c` tinyint(1) DEFAULT '1',\n  `d` varchar(9) DEFAULT 'a''b\\\\c',\n  `e` date DEFAULT '2024-02-09',\n  `f` datetime(3) DEFAULT '2024-02-09 01:02:03.000',\n  `g` time DEFAULT '01:02:03',\n  `h` bit(4) DEFAULT b'101',\n  `i` enum('x','Y') DEFAULT 'Y',\n  `j` set('p','q') DEFAULT 'p,q',\n  `k` double DEFAULT '1000',\n  `l` varbinary(2) DEFAULT 0xFF00,\n  `m` year DEFAULT '2024',\n  `n` bigint DEFAULT '-9223372036854775808',\n  `o` text,\n  `p` float DEFAULT '1.5',\n  `q` int DEFAULT '16',\n  PRIMARY KEY (`id`)\n) ENGINE=InnoDB AUTO_INCREMENT=40 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='prices' |
INSERT INTO t () VALUES ();
-- affected: 1
SELECT id, a, b, c, d, e, f, g, h + 0, i, j, k, HEX(l), m, n, o, p, q FROM t;
-- | id | a  | b    | c | d      | e          | f                       | g        | h + 0 | i | j   | k    | HEX(l) | m    | n                    | o    | p   | q  |
-- | 40 | -5 | 1.01 | 1 | a'b\\c | 2024-02-09 | 2024-02-09 01:02:03.000 | 01:02:03 | 5     | Y | p,q | 1000 | FF00   | 2024 | -9223372036854775808 | NULL | 1.5 | 16 |
CREATE TABLE clock (a TIMESTAMP DEFAULT NOW(), b DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE LOCALTIMESTAMP(3));
SHOW CREATE TABLE clock;
-- | Table | Create Table |
-- | clock | CREATE TABLE `clock` (\n  `a` timestamp NULL DEFAULT CURRENT_TIMESTAMP,\n  `b` datetime(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE computed (quantity INT DEFAULT (1 + 1), total DECIMAL(9,2) AS (price * quantity) STORED, price DECIMAL(6,2),
  twice DECIMAL(9,2) GENERATED ALWAYS AS (total * 2), note TEXT DEFAULT (CONCAT('x', quantity)), id CHAR(36) DEFAULT (UUID()));
INSERT INTO computed (price) VALUES (1.25), (2);
-- affected: 2
SELECT total, quantity, twice, note FROM computed;
-- | total | quantity | twice | note |
-- | 2.50  | 2        | 5.00  | x2   |
-- | 4.00  | 2        | 8.00  | x2   |
SELECT COUNT(DISTINCT id) FROM computed;
-- | COUNT(DISTINCT id) |
-- | 2                  |

-- A stored expression keeps its meaning under another sql_mode.
SET sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES';
CREATE TABLE quoted ("a b" INT, c INT AS ("a b" + 1), CHECK ("a b" > 0));
SET sql_mode = DEFAULT;
INSERT INTO quoted (`a b`) VALUES (1);
-- affected: 1
INSERT INTO quoted (`a b`) VALUES (0);
-- error: 3819
SELECT c FROM quoted;
-- | c |
-- | 2 |

CREATE TABLE bad (a INT DEFAULT 'x');
-- error: 1067
CREATE TABLE bad (a TINYINT DEFAULT 300);
-- error: 1067
CREATE TABLE bad (a INT NOT NULL DEFAULT NULL);
-- error: 1067
CREATE TABLE bad (a CHAR(2) DEFAULT 'abc');
-- error: 1067
CREATE TABLE bad (a DATE DEFAULT '0000-00-00');
-- error: 1067
CREATE TABLE bad (a DATE DEFAULT CURRENT_TIMESTAMP);
-- error: 1067
CREATE TABLE bad (a DATETIME(3) DEFAULT CURRENT_TIMESTAMP);
-- error: 1067
CREATE TABLE bad (a ENUM('x') DEFAULT 'y');
-- error: 1067
CREATE TABLE bad (a INT ON UPDATE CURRENT_TIMESTAMP);
-- error: 1294
CREATE TABLE bad (a TEXT DEFAULT 'x');
-- error: 1101
CREATE TABLE bad (a INT DEFAULT 1 + 1);
-- error: 1064
CREATE TABLE bad (a INT AUTO_INCREMENT DEFAULT 1 PRIMARY KEY);
-- error: 1067
CREATE TABLE bad (a INT DEFAULT ((SELECT 1)));
-- error: 3769
CREATE TABLE bad (a INT DEFAULT (@x));
-- error: 3772
CREATE TABLE bad (a INT DEFAULT (nothing));
-- error: 1054
CREATE TABLE bad (a INT DEFAULT (b), b INT DEFAULT (1));
-- error: 3767
CREATE TABLE bad (a INT PRIMARY KEY AUTO_INCREMENT, b INT DEFAULT (a));
-- error: 3768
CREATE TABLE bad (a INT AS (b), b INT AS (1));
-- error: 3107
CREATE TABLE bad (a INT AS (a));
-- error: 3107
CREATE TABLE bad (a DOUBLE AS (RAND()));
-- error: 3763
CREATE TABLE bad (a DATETIME AS (NOW()));
-- error: 3763
CREATE TABLE bad (a TEXT AS (USER()));
-- error: 3763
CREATE TABLE bad (a INT AS ((SELECT 1)));
-- error: 3102
CREATE TABLE bad (a INT AS (@x));
-- error: 3772
CREATE TABLE bad (a INT, b INT AS (SUM(a)));
-- error: 1111
CREATE TABLE bad (a INT AS (1) DEFAULT 1);
-- error: 1221
CREATE TABLE bad (a INT PRIMARY KEY AUTO_INCREMENT, b INT AS (a));
-- error: 3109
CREATE TABLE bad (a INT AS (1) PRIMARY KEY);
-- error: 3106
