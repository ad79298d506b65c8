-- answers: mysql
CREATE TABLE t (a INT, b VARCHAR(9) UNIQUE, c TEXT, d INT, KEY (d), INDEX USING BTREE (d, a), CONSTRAINT named UNIQUE (c(4), d DESC),
  KEY whole (b(9)), CONSTRAINT pk PRIMARY KEY (a)) ENGINE=InnoDB;
SELECT index_name AS name, seq_in_index AS seq, column_name AS col, non_unique AS plain, sub_part AS prefix FROM information_schema.statistics
  WHERE table_schema = DATABASE() AND table_name = 't';
-- | name    | seq | col | plain | prefix |
-- | b       | 1   | b   | 0     | NULL   |
-- | d       | 1   | d   | 1     | NULL   |
-- | d_2     | 1   | d   | 1     | NULL   |
-- | d_2     | 2   | a   | 1     | NULL   |
-- | named   | 1   | c   | 0     | 4      |
-- | named   | 2   | d   | 0     | NULL   |
-- | PRIMARY | 1   | a   | 0     | NULL   |
-- | whole   | 1   | b   | 1     | NULL   |
INSERT INTO t VALUES (1, 'x', 'abcde', 1);
-- affected: 1
INSERT INTO t VALUES (NULL, 'y', '', 1);
-- error: 1048
INSERT INTO t VALUES (2, 'X', '', 1);
-- error: 1062
INSERT INTO t VALUES (2, 'y', 'abcdf', 1);
-- error: 1062
INSERT INTO t VALUES (2, 'y', 'other', 1);
-- affected: 1
CREATE UNIQUE INDEX only_d ON t (d);
-- error: 1062
CREATE UNIQUE INDEX a_d ON t (a, d) ALGORITHM=INPLACE LOCK=NONE;
CREATE INDEX A_D ON t (a);
-- error: 1061
DROP INDEX nothing ON t;
-- error: 1091
DROP INDEX b ON t;
INSERT INTO t VALUES (3, 'X', '', 1);
-- affected: 1
DROP INDEX `PRIMARY` ON t;
ALTER TABLE t RENAME INDEX whole TO entire, DROP CONSTRAINT named, DROP KEY d_2;
ALTER TABLE t RENAME INDEX nothing TO other;
-- error: 1176
SHOW CREATE TABLE t;
-- | Table | Create Table |
-- | t     | CREATE TABLE `t` (\n  `a` int NOT NULL,\n  `b` varchar(9) DEFAULT NULL,\n  `c` text,\n  `d` int DEFAULT NULL,\n  UNIQUE KEY `a_d` (`a`,`d`),\n  KEY `d` (`d`),\n  KEY `entire` (`b`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
ALTER TABLE t ADD PRIMARY KEY (b);
-- error: 1062
ALTER TABLE t ADD PRIMARY KEY (b, a);
ALTER TABLE t DROP COLUMN a;
-- error: 1062
ALTER TABLE t DISABLE KEYS;
SHOW CREATE TABLE t;
-- | Table | Create Table |
-- | t     | CREATE TABLE `t` (\n  `a` int NOT NULL,\n  `b` varchar(9) NOT NULL,\n  `c` text,\n  `d` int DEFAULT NULL,\n  PRIMARY KEY (`b`,`a`),\n  UNIQUE KEY `a_d` (`a`,`d`),\n  KEY `d` (`d`),\n  KEY `entire` (`b`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE bad (a INT PRIMARY KEY, b INT PRIMARY KEY);
-- error: 1068
CREATE TABLE bad (a INT NULL PRIMARY KEY);
-- error: 1171
CREATE TABLE bad (a INT, KEY (b));
-- error: 1072
CREATE TABLE bad (a INT, KEY (a, a));
-- error: 1060
CREATE TABLE bad (a INT, KEY k (a), KEY k (a));
-- error: 1061
CREATE TABLE bad (a INT, KEY `primary` (a));
-- error: 1280
CREATE TABLE bad (a TEXT, KEY (a));
-- error: 1170
CREATE TABLE bad (a JSON, KEY (a));
-- error: 3152
CREATE TABLE bad (a INT, KEY (a(2)));
-- error: 1089
CREATE TABLE bad (a CHAR(2), KEY (a(3)));
-- error: 1089
CREATE TABLE bad (a CHAR(2), KEY (a(0)));
-- error: 1391
CREATE TABLE bad (a INT AUTO_INCREMENT);
-- error: 1075
CREATE TABLE bad (a INT, b INT AUTO_INCREMENT, KEY (a, b));
-- error: 1075
CREATE TABLE bad (a INT AUTO_INCREMENT KEY, b INT AUTO_INCREMENT UNIQUE);
-- error: 1075
CREATE TABLE bad (a CHAR(2) AUTO_INCREMENT KEY);
-- error: 1063

CREATE TABLE c (a INT CHECK (a > 0), b INT, z INT, CONSTRAINT ordered CHECK (a < b), CHECK (b < 100) NOT ENFORCED, CHECK (z <> 0));
INSERT INTO c VALUES (0, 5, 1);
-- error: 3819
INSERT INTO c VALUES (5, 5, 1);
-- error: 3819
INSERT INTO c VALUES (5, 500, 1), (NULL, NULL, NULL);
-- affected: 2
ALTER TABLE c ALTER CHECK c_chk_2 ENFORCED;
-- error: 3819
ALTER TABLE c ADD CHECK (a > 5);
-- error: 3819
ALTER TABLE c ADD CHECK (a > 4);
ALTER TABLE c DROP COLUMN b;
-- error: 3959
ALTER TABLE c RENAME COLUMN z TO y;
-- error: 3959
ALTER TABLE c DROP COLUMN z;
ALTER TABLE c DROP CHECK nothing;
-- error: 3821
ALTER TABLE c DROP CONSTRAINT nothing;
-- error: 3940
ALTER TABLE c DROP CHECK ordered;
INSERT INTO c VALUES (6, 6);
-- affected: 1
RENAME TABLE c TO e;
SELECT constraint_name AS name, enforced AS live FROM information_schema.table_constraints WHERE table_schema = DATABASE() AND table_name = 'e';
-- | name    | live |
-- | e_chk_1 | YES  |
-- | e_chk_2 | NO   |
-- | e_chk_4 | YES  |
CREATE TABLE bad (a INT, CHECK (b > 0));
-- error: 3820
CREATE TABLE bad (a INT CHECK (b > 0), b INT);
-- error: 3813
CREATE TABLE bad (a INT, CHECK (a));
-- error: 3812
CREATE TABLE bad (a INT, CHECK (a > RAND()));
-- error: 3814
CREATE TABLE bad (a INT, CHECK (a > @x));
-- error: 3816
CREATE TABLE bad (a INT, CHECK (a IN (SELECT 1)));
-- error: 3815
CREATE TABLE bad (a INT AUTO_INCREMENT KEY, CHECK (a > 0));
-- error: 3818
CREATE TABLE bad (a INT, CONSTRAINT k CHECK (a > 0), CONSTRAINT k CHECK (a > 1));
-- error: 3822
