-- answers: worked out from the rows below
CREATE DATABASE `m-1`;
CREATE DATABASE mart;
USE mart;
CREATE TABLE t (id INT PRIMARY KEY, a VARCHAR(9), b VARCHAR(9) COLLATE utf8mb4_bin, amount DECIMAL(8,2));
INSERT INTO t VALUES (1, 'x-y', 'z', 1), (2, 'x', 'y-z', 2), (3, NULL, 'NULL', 4), (4, '', '[a]', 8), (5, 'x', 'Z', 16), (6, 'xx', 'z', 32),
  (7, 'x', 'z', 64), (8, 'x', 'z', -1);
CREATE CUBE c FROM t WHERE amount > 0 DIMENSIONS (a, b) MEASURES (SUM(amount) AS total) ROLLUPS (by_a (a));
CREATE CUBE `m-1`.n FROM t DIMENSIONS (id > 0 AS every) MEASURES (COUNT(*) AS n, MAX(a) AS last, SUM(amount * 1e0) AS rough);

SELECT cell_key, value FROM cube_cells(TABLE c);
-- | cell_key                | value |
-- | mart-c-[x-y]-z-total    | 1.00  |
-- | mart-c-x-[y-z]-total    | 2.00  |
-- | mart-c-NULL-[NULL]-total | 4.00 |
-- | mart-c-[]-[[a]]]-total  | 8.00  |
-- | mart-c-x-Z-total        | 16.00 |
-- | mart-c-xx-z-total       | 32.00 |
-- | mart-c-x-z-total        | 64.00 |
SELECT * FROM cube_cells('[m-');
-- | cell_key        | value | number | datamart | cube_name | dimension | measure |
-- | [m-1]-n-1-n     | 8     | 8      | m-1      | n         | 1         | n       |
-- | [m-1]-n-1-last  | xx    | NULL   | m-1      | n         | 1         | last    |
-- | [m-1]-n-1-rough | 126   | NULL   | m-1      | n         | 1         | rough   |
SELECT (SELECT COUNT(*) FROM cube_cells()) AS every, (SELECT COUNT(*) FROM cube_cells('MART')) AS datamart,
  (SELECT COUNT(*) FROM cube_cells('c')) AS named, (SELECT COUNT(*) FROM cube_cells('other-c')) AS none;
-- | every | datamart | named | none |
-- | 10    | 7        | 7     | 0    |
SELECT (SELECT SUM(number) FROM cube_cells('MART-C-X')) AS part, (SELECT SUM(number) FROM cube_cells('mart-c-x-')) AS whole,
  (SELECT SUM(number) FROM cube_cells('mart.c', 'x-z')) AS exact_case, (SELECT SUM(number) FROM cube_cells(prefix => 'mart-c-[x-')) AS cut,
  (SELECT SUM(number) FROM cube_cells(TABLE c, 'mart-c-[]-[[a]]]-total')) AS brackets, (SELECT COUNT(*) FROM cube_cells('mart-c-%')) AS wild,
  (SELECT COUNT(*) FROM cube_cells('mart-c-x-z-total-')) AS beyond;
-- | part   | whole | exact_case | cut  | brackets | wild | beyond |
-- | 115.00 | 82.00 | 64.00      | 1.00 | 8.00     | 0    | 0      |
SELECT * FROM cube_cells(TABLE t);
-- error: 1347 not a cube
SELECT * FROM cube_cells('nope');
-- error: 1146

SELECT * FROM drill_through(TABLE c, a => 'X', b => 'z');
-- | id | a | b | amount |
-- | 7  | x | z | 64.00  |
SELECT (SELECT SUM(amount) FROM drill_through(TABLE c)) AS every, (SELECT SUM(amount) FROM drill_through(c, a => NULL)) AS unknown,
  (SELECT SUM(amount) FROM drill_through('c', a => ('xx', ''))) AS several, (SELECT SUM(amount) FROM drill_through(TABLE c, 'x-y', 'z')) AS placed,
  (SELECT SUM(amount) FROM drill_through('mart-c-x')) AS keyed, (SELECT SUM(amount) FROM drill_through(TABLE c, 'mart-c-NULL-[NULL]-total')) AS cell,
  (SELECT SUM(amount) FROM drill_through(TABLE c, 'total > 20')) AS large, (SELECT COUNT(*) FROM drill_through(TABLE c, a => 0)) AS zero,
  (SELECT SUM(amount) FROM drill_through(TABLE (SELECT * FROM c WHERE b = 'z'), where => a <> 'x')) AS filtered;
-- | every  | unknown | several | placed | keyed | cell | large | zero | filtered |
-- | 127.00 | 4.00    | 40.00   | 1.00   | 82.00 | 4.00 | 96.00 | 0    | 33.00    |
SELECT * FROM drill_through(TABLE c, total => 1);
-- error: 1210 it has a, b
SELECT * FROM drill_through('mart-c-x-y-z-total');
-- error: 1210 several ways
SELECT * FROM drill_through('mart-c-x-y-q-total');
-- error: 1210 not the key of a cell
SELECT SUM(amount) AS total FROM drill_through(TABLE c, 'a LIKE "x_"');
-- | total |
-- | 32.00 |
SELECT * FROM drill_through('c', 'a', 'x');
-- error: 1210 dimension => value
SELECT * FROM drill_through('c', '{"a": "x"}');
-- error: 1210 dimension => value
SELECT * FROM drill_through(TABLE `m-1`.n, every => 'none');
-- error: 1210 every is a number

-- Keys typed without brackets, or without the datamart.
CREATE TABLE sold (who VARCHAR(9) COLLATE utf8mb4_bin, day DATE, step INT, amount INT);
INSERT INTO sold VALUES ('Bolt-On', '2024-01-05', -1, 1), ('Bolt-On', '2024-02-05', 1, 2), ('Bolt', '2024-01-05', 1, 4),
  ('bolt-on', '2024-01-05', -1, 8), (NULL, '2023-12-31', -12, 16);
CREATE CUBE daily FROM sold DIMENSIONS (who, day, step) MEASURES (SUM(amount) AS total, COUNT(*) AS n);
SELECT cell_key, value FROM cube_cells('mart-daily-Bolt-On-2024-01-05--1-t');
-- | cell_key                                     | value |
-- | mart-daily-[Bolt-On]-[2024-01-05]-[-1]-total | 1     |
SELECT cell_key FROM cube_cells('daily-NULL-2023-');
-- | cell_key                                 |
-- | mart-daily-NULL-[2023-12-31]-[-12]-total |
-- | mart-daily-NULL-[2023-12-31]-[-12]-n     |
SELECT (SELECT SUM(number) FROM cube_cells('daily', 'Bolt') WHERE measure = 'total') AS started,
  (SELECT SUM(number) FROM cube_cells('daily', 'Bolt-') WHERE measure = 'total') AS whole,
  (SELECT SUM(number) FROM cube_cells('daily', 'Bolt-O') WHERE measure = 'total') AS within,
  (SELECT SUM(number) FROM cube_cells('daily', '[Bolt-On]-2024-02') WHERE measure = 'total') AS mixed,
  (SELECT COUNT(*) FROM cube_cells('daily', 'Bolt-2024-01-05-1-total-')) AS beyond,
  (SELECT COUNT(*) FROM cube_cells('m-1-n-')) AS datamart, (SELECT COUNT(*) FROM cube_cells('m-')) AS other,
  (SELECT COUNT(*) FROM cube_cells('mart', 'daily')) AS apart;
-- | started | whole | within | mixed | beyond | datamart | other | apart |
-- | 7       | 4     | 3      | 2     | 0      | 3        | 0     | 10    |
SELECT (SELECT SUM(amount) FROM drill_through('mart-daily-Bolt-On')) AS joined, (SELECT SUM(amount) FROM drill_through('daily-Bolt')) AS alone,
  (SELECT SUM(amount) FROM drill_through('mart-daily-bolt-on-2024-01-05--1-n')) AS cell,
  (SELECT SUM(amount) FROM drill_through(TABLE daily, key => 'Bolt-2024-01-05')) AS dated,
  (SELECT SUM(amount) FROM drill_through(TABLE daily, key => 'Bolt-2024')) AS cut;
-- | joined | alone | cell | dated | cut  |
-- | 3      | 4     | 8    | 4     | NULL |

CREATE CUBE stock FROM sold DIMENSIONS (day) MEASURES (SUM(amount) AS total, closing_balance(amount, day) AS closing);
SELECT SUM(number) FROM cube_cells('stock');
-- error: 1235 measure => 'name'
SELECT SUM(number) AS total FROM cube_cells('stock', measure => 'TOTAL');
-- | total |
-- | 31    |
SELECT * FROM cube_cells('stock', measure => 'nope');
-- error: 1210 no measure 'nope'

-- A cube's time zone decides which cell a row is in, and the reader's how it is shown.
CREATE TABLE trades (id INT, desk INT, ts TIMESTAMP);
CREATE TABLE desks (id INT PRIMARY KEY, name VARCHAR(9));
INSERT INTO desks VALUES (1, 'fx');
INSERT INTO trades VALUES (1, 1, '2023-12-31 20:00:00'), (2, 1, '2023-12-31 10:00:00');
SET time_zone = '+08:00';
CREATE CUBE yearly FROM trades JOIN desks d ON d.id = desk DIMENSIONS (name, YEAR(ts) AS yr, ts) MEASURES (COUNT(*) AS n);
SET time_zone = '-01:00';
SELECT * FROM drill_through(TABLE yearly, yr => 2024);
-- | id | desk | ts                  | d_id | name |
-- | 1  | 1    | 2023-12-31 19:00:00 | 1    | fx   |

CREATE TABLE chart (id INT PRIMARY KEY, parent INT, title VARCHAR(9));
INSERT INTO chart VALUES (1, NULL, 'All'), (2, 1, 'Sales'), (3, 1, 'Costs'), (4, 3, 'Rent');
CREATE CUBE books FROM t DIMENSIONS (a, HIERARCHY accounts (id) FROM chart KEY id PARENT parent NAME title) MEASURES (SUM(amount) AS total);
SELECT (SELECT SUM(amount) FROM drill_through(TABLE books, node_name => 'Costs')) AS costs,
  (SELECT SUM(amount) FROM drill_through(TABLE books, node => 1, a => 'x')) AS part;
-- | costs | part |
-- | 12.00 | 2.00 |

CREATE USER reader;
GRANT SELECT ON mart.c TO reader;
GRANT SELECT ON mart.trades TO reader;
GRANT SELECT ON mart.desks TO reader;
-- @connection reader reader
SELECT DISTINCT cube_name FROM cube_cells();
-- | cube_name |
-- | c         |
SELECT * FROM cube_cells(TABLE mart.yearly);
-- error: 1142
SELECT * FROM drill_through(TABLE mart.yearly);
-- error: 1142
SELECT * FROM drill_through(TABLE mart.c, a => 'x');
-- error: 1142 needs SELECT on every table behind
-- @connection main
GRANT SELECT ON mart.t TO reader;
-- @connection reader
SELECT COUNT(*) AS n FROM drill_through(TABLE mart.c, a => 'x');
-- | n |
-- | 3 |
