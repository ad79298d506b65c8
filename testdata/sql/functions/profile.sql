-- answers: worked out from the rows above; the skewness is scipy.stats.skew's
CREATE TABLE t (id INT, city VARCHAR(20), kind VARCHAR(5), amount DECIMAL(30,2), booked VARCHAR(10), note TEXT, nothing INT);
INSERT INTO t VALUES (1, 'Paris', 'a', 1, '2024-01-01', 'paid in full on the day', NULL), (2, 'PARIS', 'a', 2, '2024-01-02', NULL, NULL),
  (3, 'Lyon', 'a', 3, '2024-01-02', 'late', NULL), (4, 'paris', 'b', 10, '2024-01-03', NULL, NULL), (5, NULL, 'b', NULL, NULL, NULL, NULL);
SELECT column_name, type, meaning, row_count, nulls, distinct_count, min, median, max, top_value, top_share, skew, estimated FROM profile(TABLE t);
-- | column_name | type          | meaning    | row_count | nulls | distinct_count | min        | median     | max                     | top_value  | top_share | skew | estimated |
-- | id          | int           | identifier | 5         | 0     | 5              | 1          | 3          | 5                       | 1          | 0.2       | 1    | NULL      |
-- | city        | varchar(20)   | place      | 5         | 1     | 2              | Lyon       | PARIS      | PARIS                   | PARIS      | 0.75      | 1.5  | NULL      |
-- | kind        | varchar(5)    | category   | 5         | 0     | 2              | a          | a          | b                       | a          | 0.6       | 1.2  | NULL      |
-- | amount      | decimal(30,2) | amount     | 5         | 1     | 4              | 1.00       | 2.00       | 10.00                   | 1.00       | 0.25      | 1    | NULL      |
-- | booked      | varchar(10)   | time       | 5         | 1     | 3              | 2024-01-01 | 2024-01-02 | 2024-01-03              | 2024-01-02 | 0.5       | 1.5  | NULL      |
-- | note        | text          | text       | 5         | 3     | 2              | late       | late       | paid in full on the day | late       | 0.5       | 1    | NULL      |
-- | nothing     | int           | unknown    | 5         | 5     | 0              | NULL       | NULL       | NULL                    | NULL       | NULL      | NULL | NULL      |
SELECT skewness, top_values FROM profile(TABLE t, top => 1) WHERE column_name = 'amount';
-- | skewness | top_values                      |
-- | 1.0182   | [{"count": 1, "value": "1.00"}] |
SELECT distinct_count, max FROM profile(TABLE (SELECT amount + 1234567890123456789012345.67 AS x FROM t));
-- | distinct_count | max                          |
-- | 4              | 1234567890123456789012355.67 |
SELECT distinct_count, CHAR_LENGTH(min) AS kept FROM profile(TABLE (SELECT CONCAT(REPEAT('x', 500), id) AS x FROM t));
-- | distinct_count | kept |
-- | 5              | 201  |
SELECT column_name, min FROM profile(TABLE (SELECT x'ff00' AS b, NULL AS n, 1 = 1 AS yes, JSON_ARRAY(1) AS j));
-- | column_name | min    |
-- | b           | 0xFF00 |
-- | n           | NULL   |
-- | yes         | 1      |
-- | j           | [1]    |
SELECT row_count, distinct_count, median, top_values FROM profile(TABLE (SELECT id FROM t WHERE id < 0));
-- | row_count | distinct_count | median | top_values |
-- | 0         | 0              | NULL   | []         |
SELECT column_name, parent, hierarchy FROM profile(TABLE (SELECT * FROM (VALUES ROW('N', 'Oil', 'XOM'), ROW('N', 'Oil', 'CVX'), ROW('N', 'Bank', 'JPM'),
  ROW('N', 'Bank', 'C'), ROW('Q', 'Tech', 'AAPL'), ROW('Q', 'Tech', 'MSFT'), ROW('Q', 'Bio', 'AMGN'), ROW('Q', 'Bio', 'GILD')) v (exchange, sector, ticker)));
-- | column_name | parent   | hierarchy                  |
-- | exchange    | NULL     | exchange → sector → ticker |
-- | sector      | exchange | exchange → sector → ticker |
-- | ticker      | sector   | exchange → sector → ticker |

-- @write p.csv
-- > who;home;price
-- > A1;France;1,50
-- > A2;Germany;2,25
-- > A3;Japan;4,00
SELECT column_name, meaning, median FROM profile('p.csv', 1000);
-- | column_name | meaning    | median  |
-- | who         | identifier | A2      |
-- | home        | place      | Germany |
-- | price       | amount     | 2.25    |
SELECT COUNT(*) AS n FROM profile(TABLE read_file('p.csv'));
-- | n |
-- | 3 |
SELECT DISTINCT row_count FROM profile('p.csv', footer => 1);
-- | row_count |
-- | 2         |
SELECT statement FROM advise_partitioning('p.csv', 2, 'parquet', by => 'price', footer => 1) WHERE strategy = 'sequence';
-- | statement |
-- | EXPORT (SELECT *, CASE WHEN `price` < 2.25 THEN 0 ELSE 1 END AS span FROM read_file('p.csv', footer => '1')) TO 'p_by_price' WITH (format='parquet', partition_by='span') |
SELECT DISTINCT columns FROM advise_partitioning('p.csv', 3, columns => who);
-- | columns |
-- | who     |

SELECT * FROM profile('t');
-- error: 29 for a table write TABLE name
SELECT * FROM profile(t);
-- error: 1210 TABLE t
SELECT * FROM profile();
-- error: 1210 give one table or one file
SELECT * FROM profile(TABLE t, sample => 5);
-- error: 1210 sample must be a whole number from 100 to 1000000
SELECT * FROM advise_partitioning(TABLE t, parts => 1);
-- error: 1210 parts must be a whole number from 2 to 256
SELECT * FROM advise_partitioning(TABLE t, columns => 'town');
-- error: 1210 columns must name a column
SELECT * FROM advise_partitioning(TABLE t, zookeeper => 'zk/t?salt=2');
-- error: 1210 zookeeper must be like
SELECT * FROM advise_partitioning(TABLE (SELECT * FROM t WHERE id < 0));
-- error: 1210 has no rows
SELECT * FROM advise_partitioning(TABLE (SELECT nothing FROM t));
-- error: 1210 no column can divide the rows

CREATE USER visitor;
-- @connection visitor visitor
SELECT * FROM profile('p.csv');
-- error: 1227 FILE
SELECT * FROM advise_partitioning(TABLE script_profile.t);
-- error: 1142
