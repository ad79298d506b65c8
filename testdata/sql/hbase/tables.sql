-- answers: MySQL 8.4 on InnoDB tables; the errors at the end are Bourse's own
-- @needs BOURSE_HBASE
CREATE TABLE flows (account VARCHAR(20), ts DATETIME(3), id BIGINT, amount DECIMAL(18,2), note VARCHAR(20),
  PRIMARY KEY (account, ts DESC, id)) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_flows?salt=4';
TRUNCATE TABLE flows;
INSERT INTO flows VALUES
  ('ab1', '2024-03-01 09:30:00.250', 1, 100.10, 'opening'), ('AB1', '2024-03-02 00:00:00', -2, -40.05, ''),
  ('ab1', '2024-03-02 00:00:00', 3, NULL, NULL), ('ab10', '1969-12-31 23:59:59.999', 4, 9999999999999999.99, 'old'),
  ('Zoë', '2024-03-09 12:00:00', 5, 0.01, 'café');
-- affected: 5
SELECT * FROM flows ORDER BY id;
-- | account | ts                      | id | amount              | note    |
-- | AB1     | 2024-03-02 00:00:00.000 | -2 | -40.05              |         |
-- | ab1     | 2024-03-01 09:30:00.250 | 1  | 100.10              | opening |
-- | ab1     | 2024-03-02 00:00:00.000 | 3  | NULL                | NULL    |
-- | ab10    | 1969-12-31 23:59:59.999 | 4  | 9999999999999999.99 | old     |
-- | Zoë     | 2024-03-09 12:00:00.000 | 5  | 0.01                | café    |
SELECT COUNT(*) AS n FROM flows;
-- | n |
-- | 5 |
SELECT amount FROM flows;
-- | amount              |
-- | -40.05              |
-- | NULL                |
-- | 100.10              |
-- | 9999999999999999.99 |
-- | 0.01                |
SELECT id FROM flows WHERE account = 'Ab1';
-- | id |
-- | -2 |
-- | 3  |
-- | 1  |
SELECT id FROM flows WHERE account IN ('zoe', 'ab10', 'nobody');
-- | id |
-- | 4  |
-- | 5  |
SELECT id FROM flows WHERE account = 'ab1' AND ts > '2024-03-01 09:30:00.250';
-- | id |
-- | -2 |
-- | 3  |
SELECT id FROM flows WHERE account = 'ab1' AND ts BETWEEN '2024-03-01' AND '2024-03-01 09:30:00.250';
-- | id |
-- | 1  |
SELECT id FROM flows WHERE account = 'ab1' AND ts = '2024-03-02' AND id < 2.5;
-- | id |
-- | -2 |
SELECT id FROM flows WHERE account > 'ab1';
-- | id |
-- | 4  |
-- | 5  |
SELECT id FROM flows WHERE account = 'AB1' COLLATE utf8mb4_0900_bin;
-- | id |
-- | -2 |
SELECT id FROM flows WHERE account = 'zoe' OR amount < 0;
-- | id |
-- | -2 |
-- | 5  |

CREATE TABLE accounts (account VARCHAR(20) PRIMARY KEY, owner VARCHAR(20));
INSERT INTO accounts VALUES ('ab1', 'Ann'), ('zoe', 'Zoe'), ('idle', 'Ida');
-- affected: 3
SELECT owner, COUNT(id) AS flows, SUM(amount) AS total
FROM accounts LEFT JOIN flows USING (account) GROUP BY owner ORDER BY owner;
-- | owner | flows | total |
-- | Ann   | 3     | 60.05 |
-- | Ida   | 0     | NULL  |
-- | Zoe   | 1     | 0.01  |
SELECT a.id AS earlier, b.id AS later FROM flows a JOIN flows b ON a.account = b.account AND a.ts < b.ts;
-- | earlier | later |
-- | 1       | -2    |
-- | 1       | 3     |

INSERT INTO flows VALUES ('ZOE', '2024-03-09 12:00:00', 5, 1, 'again');
-- error: 1062
INSERT INTO flows VALUES (NULL, '2024-03-09 12:00:00', 6, 1, 'nobody');
-- error: 1048
REPLACE INTO flows VALUES ('ZOE', '2024-03-09 12:00:00', 5, 7.5, NULL);
-- affected: 2
UPDATE flows SET amount = amount * 2, id = id + 10 WHERE account = 'ab1' AND amount > 0;
-- affected: 1
DELETE FROM flows WHERE account = 'ab10';
-- affected: 1
INSERT INTO flows SELECT account, ts, id + 100, -amount, 'reversal' FROM flows WHERE amount < 0;
-- affected: 1

-- @restart
SELECT account, id, amount, note FROM flows ORDER BY id;
-- | account | id | amount | note     |
-- | AB1     | -2 | -40.05 |          |
-- | ab1     | 3  | NULL   | NULL     |
-- | ZOE     | 5  | 7.50   | NULL     |
-- | ab1     | 11 | 200.20 | opening  |
-- | AB1     | 98 | 40.05  | reversal |

DROP TABLE flows;

CREATE TABLE flows (id INT PRIMARY KEY) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_flows';
SELECT COUNT(*) AS n FROM flows;
-- | n |
-- | 0 |

DROP TABLE flows;

CREATE TABLE keyless (id INT) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_keyless';
-- error: 1173
CREATE TABLE misspelled (id INT PRIMARY KEY) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_misspelled?slat=4';
-- error: 1433
CREATE TABLE absent (id VARCHAR(9) PRIMARY KEY, price DECIMAL(9,2))
  ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_absent?encoding=text&columns=:key,p:price';
-- error: 1146
