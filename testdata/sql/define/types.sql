-- answers: mysql
CREATE TABLE numbers (a TINYINT, b TINYINT(1), c BOOL, d SMALLINT UNSIGNED, e MEDIUMINT(5), f INTEGER(11) SIGNED, g INT8, h INT1 UNSIGNED,
  i DECIMAL, j NUMERIC(7), k DEC(38,30), l FIXED(5,2) UNSIGNED, m FLOAT, n FLOAT(25), o DOUBLE PRECISION, p REAL, q FLOAT4, r FLOAT8,
  s BIT, t BIT(64), u SERIAL);
SHOW CREATE TABLE numbers;
-- | Table   | Create Table |
-- | numbers | CREATE TABLE `numbers` (\n  `a` tinyint DEFAULT NULL,\n  `b` tinyint(1) DEFAULT NULL,\n  `c` tinyint(1) DEFAULT NULL,\n  `d` smallint unsigned DEFAULT NULL,\n  `e` mediumint DEFAULT NULL,\n  `f` int DEFAULT NULL,\n  `g` bigint DEFAULT NULL,\n  `h` tinyint unsigned DEFAULT NULL,\n  `i` decimal(10,0) DEFAULT NULL,\n  `j` decimal(7,0) DEFAULT NULL,\n  `k` decimal(38,30) DEFAULT NULL,\n  `l` decimal(5,2) unsigned DEFAULT NULL,\n  `m` float DEFAULT NULL,\n  `n` double DEFAULT NULL,\n  `o` double DEFAULT NULL,\n  `p` double DEFAULT NULL,\n  `q` float DEFAULT NULL,\n  `r` double DEFAULT NULL,\n  `s` bit(1) DEFAULT NULL,\n  `t` bit(64) DEFAULT NULL,\n  `u` bigint unsigned NOT NULL AUTO_INCREMENT,\n  UNIQUE KEY `u` (`u`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE moments (a DATE, b DATETIME, c DATETIME(6), d TIMESTAMP, e TIMESTAMP(3) NOT NULL, f TIME(2), g YEAR, h YEAR(4));
SHOW CREATE TABLE moments;
-- | Table   | Create Table |
-- | moments | CREATE TABLE `moments` (\n  `a` date DEFAULT NULL,\n  `b` datetime DEFAULT NULL,\n  `c` datetime(6) DEFAULT NULL,\n  `d` timestamp NULL DEFAULT NULL,\n  `e` timestamp(3) NOT NULL,\n  `f` time(2) DEFAULT NULL,\n  `g` year DEFAULT NULL,\n  `h` year DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE strings (a CHAR, b CHARACTER(0), c VARCHAR(300), d CHARACTER VARYING(5), e BINARY, f VARBINARY(9), g TINYTEXT, h TEXT,
  i MEDIUMTEXT, j LONGTEXT, k TINYBLOB, l BLOB, m MEDIUMBLOB, n LONGBLOB, o TEXT(63), p TEXT(64), q BLOB(70000), r LONG, s LONG VARBINARY,
  t ENUM('a ', 'it''s'), u SET('x', 'y'), v JSON, w CHAR(3) CHARACTER SET binary, x TEXT CHARSET binary, y CHAR(2) BYTE);
SHOW CREATE TABLE strings;
-- | Table   | Create Table |
-- | strings | CREATE TABLE `strings` (\n  `a` char(1) DEFAULT NULL,\n  `b` char(0) DEFAULT NULL,\n  `c` varchar(300) DEFAULT NULL,\n  `d` varchar(5) DEFAULT NULL,\n  `e` binary(1) DEFAULT NULL,\n  `f` varbinary(9) DEFAULT NULL,\n  `g` tinytext,\n  `h` text,\n  `i` mediumtext,\n  `j` longtext,\n  `k` tinyblob,\n  `l` blob,\n  `m` mediumblob,\n  `n` longblob,\n  `o` tinytext,\n  `p` text,\n  `q` mediumblob,\n  `r` mediumtext,\n  `s` mediumblob,\n  `t` enum('a','it''s') DEFAULT NULL,\n  `u` set('x','y') DEFAULT NULL,\n  `v` json DEFAULT NULL,\n  `w` binary(3) DEFAULT NULL,\n  `x` blob,\n  `y` binary(2) DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE collated (a VARCHAR(5), b VARCHAR(5) CHARACTER SET utf8mb4, c VARCHAR(5) COLLATE utf8mb4_bin, d VARCHAR(5) BINARY,
  e NCHAR(2), f NATIONAL VARCHAR(2), g CHAR(2) ASCII, h TEXT(255), i ENUM('a', 'A') NOT NULL COLLATE utf8mb4_0900_bin) DEFAULT CHARSET=latin1;
SELECT column_name AS name, column_type AS type, collation_name AS collated FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'collated';
-- | name | type          | collated           |
-- | a    | varchar(5)    | latin1_swedish_ci  |
-- | b    | varchar(5)    | utf8mb4_0900_ai_ci |
-- | c    | varchar(5)    | utf8mb4_bin        |
-- | d    | varchar(5)    | latin1_bin         |
-- | e    | char(2)       | utf8mb3_general_ci |
-- | f    | varchar(2)    | utf8mb3_general_ci |
-- | g    | char(2)       | latin1_swedish_ci  |
-- | h    | tinytext      | latin1_swedish_ci  |
-- | i    | enum('a','A') | utf8mb4_0900_bin   |
CREATE TABLE bad (a DECIMAL(5,6));
-- error: 1427
CREATE TABLE bad (a DECIMAL(38,31));
-- error: 1425
CREATE TABLE bad (a DECIMAL(66));
-- error: 1426
CREATE TABLE bad (a DATETIME(7));
-- error: 1426
CREATE TABLE bad (a INT(256));
-- error: 1439
CREATE TABLE bad (a BIT(65));
-- error: 1439
CREATE TABLE bad (a BIT(0));
-- error: 3013
CREATE TABLE bad (a YEAR(2));
-- error: 1818
CREATE TABLE bad (a FLOAT(54));
-- error: 1063
CREATE TABLE bad (a CHAR(256));
-- error: 1074
CREATE TABLE bad (a VARCHAR(16384));
-- error: 1074
CREATE TABLE bad (a VARCHAR);
-- error: 1064
CREATE TABLE bad (a MONEY);
-- error: 1064
CREATE TABLE bad (a ENUM('a', 'A'));
-- error: 1291
CREATE TABLE bad (a SET('a,b'));
-- error: 1367
CREATE TABLE bad (a CHAR(1) CHARACTER SET klingon);
-- error: 1115
CREATE TABLE bad (a CHAR(1) COLLATE klingon_ci);
-- error: 1273
CREATE TABLE bad (a CHAR(1) CHARACTER SET latin1 COLLATE utf8mb4_bin);
-- error: 1253
CREATE TABLE bad (a INT) ENGINE=steam;
-- error: 1286
CREATE TABLE bad (a INT, A INT);
-- error: 1060
CREATE TABLE bad (`a ` INT);
-- error: 1166
CREATE TABLE `bad ` (a INT);
-- error: 1103
CREATE TABLE a2345678901234567890123456789012345678901234567890123456789012345 (a INT);
-- error: 1059
CREATE TABLE bad (CHECK (1 = 1));
-- error: 4028
CREATE TABLE numbers (a INT);
-- error: 1050
CREATE TABLE IF NOT EXISTS numbers (a INT);
SHOW WARNINGS;
-- | Level | Code | Message                        |
-- | Note  | 1050 | Table 'numbers' already exists |
-- @restart
SHOW CREATE TABLE numbers;
-- | Table   | Create Table |
-- | numbers | CREATE TABLE `numbers` (\n  `a` tinyint DEFAULT NULL,\n  `b` tinyint(1) DEFAULT NULL,\n  `c` tinyint(1) DEFAULT NULL,\n  `d` smallint unsigned DEFAULT NULL,\n  `e` mediumint DEFAULT NULL,\n  `f` int DEFAULT NULL,\n  `g` bigint DEFAULT NULL,\n  `h` tinyint unsigned DEFAULT NULL,\n  `i` decimal(10,0) DEFAULT NULL,\n  `j` decimal(7,0) DEFAULT NULL,\n  `k` decimal(38,30) DEFAULT NULL,\n  `l` decimal(5,2) unsigned DEFAULT NULL,\n  `m` float DEFAULT NULL,\n  `n` double DEFAULT NULL,\n  `o` double DEFAULT NULL,\n  `p` double DEFAULT NULL,\n  `q` float DEFAULT NULL,\n  `r` double DEFAULT NULL,\n  `s` bit(1) DEFAULT NULL,\n  `t` bit(64) DEFAULT NULL,\n  `u` bigint unsigned NOT NULL AUTO_INCREMENT,\n  UNIQUE KEY `u` (`u`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SHOW CREATE TABLE strings;
-- | Table   | Create Table |
-- | strings | CREATE TABLE `strings` (\n  `a` char(1) DEFAULT NULL,\n  `b` char(0) DEFAULT NULL,\n  `c` varchar(300) DEFAULT NULL,\n  `d` varchar(5) DEFAULT NULL,\n  `e` binary(1) DEFAULT NULL,\n  `f` varbinary(9) DEFAULT NULL,\n  `g` tinytext,\n  `h` text,\n  `i` mediumtext,\n  `j` longtext,\n  `k` tinyblob,\n  `l` blob,\n  `m` mediumblob,\n  `n` longblob,\n  `o` tinytext,\n  `p` text,\n  `q` mediumblob,\n  `r` mediumtext,\n  `s` mediumblob,\n  `t` enum('a','it''s') DEFAULT NULL,\n  `u` set('x','y') DEFAULT NULL,\n  `v` json DEFAULT NULL,\n  `w` binary(3) DEFAULT NULL,\n  `x` blob,\n  `y` binary(2) DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
