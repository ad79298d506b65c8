-- answers: worked out from the files below

-- @write clean.csv
-- > id,name,day,price
-- > 007,"Apple, Inc.",2024-01-15,1234.50
-- > 012,IBM,2024-02-03,-0.75
-- > 130,NA,2024-03-28,N/A
-- @write german.csv
-- > Kurse;;;
-- > ;;;
-- > ID;Name;Day;Price
-- > 007;Apple, Inc.;15.01.2024;1.234,50 €
-- > 012;IBM;03.02.2024;-0,75 €
-- > 130;NA;28.03.2024;-
-- > ;;;
SELECT * FROM read_file('clean.csv') ORDER BY id;
-- types: VARCHAR | VARCHAR | DATE | DECIMAL(18,2)
-- | id  | name        | day        | price   |
-- | 007 | Apple, Inc. | 2024-01-15 | 1234.50 |
-- | 012 | IBM         | 2024-02-03 | -0.75   |
-- | 130 | NA          | 2024-03-28 | NULL    |
SELECT COUNT(*) AS same, SUM(b.price) AS total FROM read_file('clean.csv') a
  JOIN read_file('german.csv') b ON a.id = b.id AND a.name = b.name AND a.day = b.day AND a.price <=> b.price;
-- | same | total   |
-- | 3    | 1233.75 |
CREATE TABLE prices AS SELECT * FROM read_file('german.csv');
SELECT COUNT(*) AS n FROM prices;
-- | n |
-- | 3 |

-- @write doubt.csv
-- > day;amount
-- > 01/02/2024;1.234
SELECT * FROM read_file('doubt.csv');
-- error: 1292 date_format
SELECT * FROM read_file('doubt.csv', date_format => 'dmy');
-- error: 1366 could be 1.234 or 1234
SELECT * FROM read_file('doubt.csv', date_format => 'dmy', decimal => ',');
-- | day        | amount |
-- | 2024-02-01 | 1234   |
SELECT * FROM read_file('doubt.csv', header => FALSE, skip => 1, types => '* text');
-- | column_1   | column_2 |
-- | 01/02/2024 | 1.234    |

-- @write trades.jsonl
-- > {"id": 9007199254740993, "price": 0.1}
-- > {"price": 0.2}
SELECT MAX(id) AS id, SUM(price) AS total FROM read_file('trades.jsonl');
-- | id               | total |
-- | 9007199254740993 | 0.3   |
CREATE VIEW trades AS SELECT price FROM read_file('trades.jsonl');
-- @append trades.jsonl
-- > {"price": 0.005}
SELECT SUM(price) AS total FROM trades;
-- | total |
-- | 0.305 |

SELECT * FROM read_file('missing.csv');
-- error: 29
SELECT * FROM read_file('../clean.csv');
-- error: 1290
SELECT * FROM read_file('clean.csv', colour => 'red');
-- error: 1210
SELECT * FROM read_file(NULL);
-- error: 1210
CREATE USER clerk;
GRANT SELECT ON script_read_file.* TO clerk;
-- @connection other clerk
USE script_read_file;
SELECT * FROM read_file('clean.csv');
-- error: 1227
