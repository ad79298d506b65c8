-- answers: mysql
CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(5) NOT NULL DEFAULT 'none', price DECIMAL(6,2), day DATE);
-- @write good.csv
-- > id,name,price,day
-- > 1,"a,b",1.50,2024-01-31
-- > 2,two,\N,\N
LOAD DATA LOCAL INFILE '${FILES}/good.csv' INTO TABLE t FIELDS TERMINATED BY ',' ENCLOSED BY '"' IGNORE 1 LINES;
-- affected: 2
LOAD DATA LOCAL INFILE '${FILES}/good.csv' INTO TABLE t FIELDS TERMINATED BY ',' ENCLOSED BY '"' IGNORE 1 LINES;
-- affected: 0
SELECT @@warning_count;
-- | @@warning_count |
-- | 2               |

-- LOCAL implies IGNORE: each doubtful value has its warning.
-- @write bad.csv
-- > 3,toolong,1x
-- > 4,\N,99999
-- > 5,five
-- > 6,six,6,more
LOAD DATA LOCAL INFILE '${FILES}/bad.csv' INTO TABLE t FIELDS TERMINATED BY ',' (id, name, price);
-- affected: 4
SELECT @@warning_count;
-- | @@warning_count |
-- | 6               |
SELECT * FROM t;
-- | id | name  | price   | day        |
-- | 1  | a,b   | 1.50    | 2024-01-31 |
-- | 2  | two   | NULL    | NULL       |
-- | 3  | toolo | 1.00    | NULL       |
-- | 4  |       | 9999.99 | NULL       |
-- | 5  | five  | NULL    | NULL       |
-- | 6  | six   | 6.00    | NULL       |
-- With REPLACE it does not. MySQL's early answer confuses the driver, so this connection is not used again.
-- @connection strict
LOAD DATA LOCAL INFILE '${FILES}/bad.csv' REPLACE INTO TABLE t FIELDS TERMINATED BY ',' (id, name, price);
-- error: 1406
-- @close strict
-- @write new.csv
-- > 1;31/12/2023;1,25
-- > 7;01/02/2024;2,50
-- > 7;02/02/2024;3,75
LOAD DATA LOCAL INFILE '${FILES}/new.csv' REPLACE INTO TABLE t FIELDS TERMINATED BY ';' (id, @day, @Price)
  SET day = STR_TO_DATE(@day, '%d/%m/%Y'), price = REPLACE(@price, ',', '.') * id, name = CONCAT(name, id);
-- affected: 5
SELECT * FROM t WHERE id IN (1, 7);
-- | id | name  | price | day        |
-- | 1  | none1 | 1.25  | 2023-12-31 |
-- | 7  | none7 | 26.25 | 2024-02-02 |
LOAD DATA LOCAL INFILE '${FILES}/new.csv' INTO TABLE t (nothing);
-- error: 1054

CREATE TABLE z (id INT AUTO_INCREMENT PRIMARY KEY, ts TIMESTAMP NULL, n INT, twice INT AS (n * 2), label VARCHAR(5), CHECK (n > 0));
-- @write times.csv
-- > 2024-01-01 08:00:00,1
-- > 2024-01-01 08:00:00+01:00,2
-- > 2024-01-01 08:00:00,0
SET time_zone = '+08:00';
LOAD DATA LOCAL INFILE '${FILES}/times.csv' INTO TABLE z FIELDS TERMINATED BY ',' (ts, @n)
  SET n = @n, label = (SELECT name FROM t WHERE t.id = @n);
-- affected: 2
SET time_zone = '+00:00';
SELECT * FROM z;
-- | id | ts                  | n | twice | label |
-- | 1  | 2024-01-01 00:00:00 | 1 | 2     | none1 |
-- | 2  | 2024-01-01 07:00:00 | 2 | 4     | two   |
SELECT LAST_INSERT_ID();
-- | LAST_INSERT_ID() |
-- | 1                |
-- @write all.csv
-- > 9,\N,4,8,x
LOAD DATA LOCAL INFILE '${FILES}/all.csv' INTO TABLE z FIELDS TERMINATED BY ',';
-- affected: 1
SELECT * FROM z WHERE id = 9;
-- | id | ts   | n | twice | label |
-- | 9  | NULL | 4 | 8     | x     |
