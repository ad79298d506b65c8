-- answers: mysql
CREATE TABLE fills (id INT PRIMARY KEY, desk VARCHAR(9), qty INT);
INSERT INTO fills VALUES (1, 'fx', 30), (2, 'fx', 10), (3, 'rates', 20);
-- affected: 3

-- Of several items with one label, the first expression wins. Only columns are ambiguous.
SELECT id, -id AS id FROM fills ORDER BY id;
-- | id | id |
-- | 3  | -3 |
-- | 2  | -2 |
-- | 1  | -1 |
SELECT -qty AS k, id + 0 AS k FROM fills ORDER BY k;
-- | k   | k |
-- | -30 | 1 |
-- | -20 | 3 |
-- | -10 | 2 |
SELECT id AS k, qty AS k FROM fills ORDER BY k;
-- error: 1052
SELECT desk, SUM(qty) AS desk FROM fills GROUP BY desk;
-- | desk  | desk |
-- | fx    | 40   |
-- | rates | 20   |
SELECT 2 AS k, 3 AS k, (SELECT qty FROM fills WHERE id = k) AS found;
-- | k | k | found |
-- | 2 | 3 | 10    |

-- The ORDER BY of a query that gives one row may name any column.
SELECT SUM(qty) FROM fills ORDER BY id, desk DESC;
-- | SUM(qty) |
-- | 60       |
SELECT SUM(qty) FROM fills ORDER BY missing;
-- error: 1054
SELECT SUM(qty), desk FROM fills ORDER BY desk;
-- error: 1140

-- No row is not a row of NULLs, though it is a NULL.
SELECT (NULL, NULL) <=> (SELECT id, qty FROM fills WHERE id > 9) AS no_row, (NULL, NULL) <=> (SELECT NULL, NULL) AS nulls,
  (SELECT id, qty FROM fills WHERE id = 1) <=> (1, 30) AS same, NULL <=> (SELECT id FROM fills WHERE id > 9) AS scalar;
-- | no_row | nulls | same | scalar |
-- | 0      | 1     | 1    | 1      |

-- Windows and aggregates in a subquery that read the outer row.
SELECT f.id, r.place FROM fills f,
  LATERAL (SELECT RANK() OVER (PARTITION BY f.desk ORDER BY g.qty - f.qty) AS place FROM fills g WHERE g.desk = f.desk) r;
-- | id | place |
-- | 1  | 1     |
-- | 1  | 2     |
-- | 2  | 1     |
-- | 2  | 2     |
-- | 3  | 1     |
SELECT id, (SELECT SUM(f.qty) OVER () + f.id FROM fills g LIMIT 1) AS tripled FROM fills f;
-- | id | tripled |
-- | 1  | 91      |
-- | 2  | 32      |
-- | 3  | 63      |
SELECT id, (SELECT MAX(d.n) FROM (SELECT f.qty AS n) d) AS own FROM fills f;
-- | id | own |
-- | 1  | 30  |
-- | 2  | 10  |
-- | 3  | 20  |
SELECT id, (SELECT SUM(d.n) FROM (SELECT f.qty AS n FROM fills) d) AS tripled FROM fills f;
-- | id | tripled |
-- | 1  | 90      |
-- | 2  | 30      |
-- | 3  | 60      |
SELECT f.id, r.* FROM fills f,
  LATERAL (SELECT g.desk, g.id % 2 AS odd, SUM(g.qty * f.id) + f.qty AS total FROM fills g GROUP BY g.desk, odd) r WHERE f.id > 2;
-- | id | desk  | odd | total |
-- | 3  | fx    | 1   | 110   |
-- | 3  | fx    | 0   | 50    |
-- | 3  | rates | 1   | 80    |

-- A quotient is compared with all its hidden digits.
SELECT 2 / 3.000000000000000 = 0.666666666666666666666666666 AS cut, 2 / 3.000000000000000 < 0.666666666666666666666666667 AS below;
-- | cut | below |
-- | 1   | 1     |
SELECT id FROM fills WHERE qty / 30.000000000000000 = 0.333333333333333333333333333;
-- | id |
-- | 2  |

-- Conversions.
SELECT CAST('\n42' AS SIGNED) AS newline, CAST('\t 42' AS SIGNED) AS tab, '\n42' + 0 AS added;
-- | newline | tab | added |
-- | 0       | 42  | 42    |
SELECT CAST('1e999' AS FLOAT);
-- error: 1690
SELECT CAST('2024-03-01 09:30:00+0100' AS DATETIME) AS no_colon, CAST('2024-03-01 09:30:00-' AS DATETIME) AS bare,
  CAST('2024-03-01 09:30:00+01:00' AS DATETIME) IS NOT NULL AS zoned;
-- | no_colon | bare | zoned |
-- | NULL     | NULL | 1     |
SELECT CAST('2024-03-01T09:30:00' AS TIME) AS with_t, CAST('2024-03-01 09:30:00' AS TIME) AS spaced, CAST('20240301T093000' AS TIME) AS packed;
-- | with_t   | spaced   | packed   |
-- | 00:20:24 | 09:30:00 | 09:30:00 |
SELECT CONVERT('€é円😀' USING latin1) AS latin, CONVERT('aé' USING ascii) AS plain, CAST('円😀' AS CHAR CHARACTER SET utf8mb3) AS short;
-- | latin | plain | short |
-- | €é??  | a?    | 円?    |
SELECT id, CONVERT(CONCAT(desk, '円') USING latin1) AS latin FROM fills;
-- | id | latin  |
-- | 1  | fx?    |
-- | 2  | fx?    |
-- | 3  | rates? |

-- What the next statement is told.
UPDATE fills SET qty = 10 WHERE desk = 'fx';
-- affected: 1
SELECT FOUND_ROWS(), ROW_COUNT();
-- | FOUND_ROWS() | ROW_COUNT() |
-- | 2            | 1           |
ALTER TABLE fills ADD note INT;
SELECT ROW_COUNT();
-- | ROW_COUNT() |
-- | 0           |
ALTER TABLE fills MODIFY qty BIGINT;
SELECT ROW_COUNT();
-- | ROW_COUNT() |
-- | 3           |

CREATE TABLE flags (id TINYINT AUTO_INCREMENT PRIMARY KEY, a INT, b INT, marks SET('', 'late'), UNIQUE (a, b), UNIQUE (a));
INSERT INTO flags VALUES (127, 1, 1, '');
-- affected: 1
SELECT marks + 0 FROM flags;
-- | marks + 0 |
-- | 0         |
SHOW COLUMNS FROM flags;
-- | Field | Type           | Null | Key | Default | Extra          |
-- | id    | tinyint        | NO   | PRI | NULL    | auto_increment |
-- | a     | int            | YES  | MUL | NULL    |                |
-- | b     | int            | YES  |     | NULL    |                |
-- | marks | set('','late') | YES  |     | NULL    |                |
SHOW CREATE TABLE flags;
-- | Table | Create Table |
-- | flags | CREATE TABLE `flags` (\n  `id` tinyint NOT NULL AUTO_INCREMENT,\n  `a` int DEFAULT NULL,\n  `b` int DEFAULT NULL,\n  `marks` set('','late') DEFAULT NULL,\n  PRIMARY KEY (`id`),\n  UNIQUE KEY `a` (`a`,`b`),\n  UNIQUE KEY `a_2` (`a`)\n) ENGINE=InnoDB AUTO_INCREMENT=127 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |

-- A cast may name more digits than a value needs.
SELECT CAST(2 / 3 AS DECIMAL(65,30)) AS constant, CAST(qty / 7 AS DECIMAL(50,4)) AS share FROM fills;
-- | constant                         | share  |
-- | 0.666666666000000000000000000000 | 1.4286 |
-- | 0.666666666000000000000000000000 | 1.4286 |
-- | 0.666666666000000000000000000000 | 2.8571 |
SELECT CAST(qty AS DECIMAL(66,2)) FROM fills;
-- error: 1426
