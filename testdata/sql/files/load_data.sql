-- answers: worked out from the files below, by MySQL's rules

CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9), price DECIMAL(6,2));
-- @write t.csv
-- > id,name,price
-- > 1,"a, ""b""",1.505
-- > 2,NULL,\N
LOAD DATA INFILE 't.csv' INTO TABLE t FIELDS TERMINATED BY ',' ENCLOSED BY '"' IGNORE 1 LINES;
-- affected: 2
SELECT * FROM t;
-- | id | name   | price |
-- | 1  | a, "b" | 1.51  |
-- | 2  | NULL   | NULL  |

-- @write bad.csv
-- > 3,c,1
-- > 4,d,ten
LOAD DATA INFILE 'bad.csv' INTO TABLE t FIELDS TERMINATED BY ',';
-- error: 1366 line 2
SELECT COUNT(*) AS n FROM t;
-- | n |
-- | 2 |
LOAD DATA INFILE 'bad.csv' IGNORE INTO TABLE t FIELDS TERMINATED BY ',';
-- affected: 2
LOAD DATA INFILE 'bad.csv' REPLACE INTO TABLE t FIELDS TERMINATED BY ',' (id, @skipped, name) SET price = 7;
-- affected: 4

SELECT * FROM t INTO OUTFILE 'out.txt';
CREATE TABLE back LIKE t;
LOAD DATA INFILE 'out.txt' INTO TABLE back;
SELECT * FROM back;
-- | id | name   | price |
-- | 1  | a, "b" | 1.51  |
-- | 2  | NULL   | NULL  |
-- | 3  | 1      | 7.00  |
-- | 4  | ten    | 7.00  |
SELECT * FROM t INTO OUTFILE 'out.txt';
-- error: 1086
SELECT * FROM t INTO OUTFILE '../out.txt';
-- error: 1290
LOAD DATA INFILE '../t.csv' INTO TABLE t;
-- error: 1290
