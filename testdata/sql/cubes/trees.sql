-- answers: worked out from the rows above
CREATE TABLE chart (code VARCHAR(9), parent VARCHAR(9), op CHAR(1), title VARCHAR(20));
CREATE TABLE postings (account VARCHAR(9), day DATE, amount DECIMAL(8,2));
INSERT INTO chart VALUES ('net', NULL, '+', 'Net income'), ('sales', 'NET', NULL, 'Sales'), ('cost', 'net', '-', 'Costs'),
  ('rent', 'cost', '+', 'Rent'), ('rebate', 'cost', '-', 'Rebates'), ('staff', 'net', '~', 'Headcount');
INSERT INTO postings VALUES ('sales', '2024-01-31', 100), ('Sales', '2024-02-29', 50), ('rent', '2024-01-31', 30), ('rebate', '2024-01-31', 5),
  ('cost', '2024-02-29', 1), ('staff', '2024-01-31', 7), ('stray', '2024-01-31', 9);
CREATE CUBE books FROM postings DIMENSIONS (day, HIERARCHY tree (account) FROM chart KEY code PARENT parent OPERATOR op NAME title)
  MEASURES (SUM(amount) AS total, COUNT(*) AS n, SUM(amount) * 2 AS twice, COUNT(DISTINCT day) AS days, closing_balance(amount, day, account) AS latest)
  ROLLUPS ((day));
SELECT node, node_name, node_depth, SUM(total) AS total, SUM(n) AS n, SUM(twice) AS twice, MEASURE(days) AS days, MEASURE(latest) AS latest
  FROM cube_tree(TABLE books) GROUP BY node, node_name, node_depth;
-- | node   | node_name  | node_depth | total  | n | twice  | days | latest |
-- | net    | Net income | 1          | 124.00 | 5 | 248.00 | 2    | 24.00  |
-- | sales  | Sales      | 2          | 150.00 | 2 | 300.00 | 2    | 50.00  |
-- | cost   | Costs      | 2          | 26.00  | 3 | 52.00  | 2    | 26.00  |
-- | rent   | Rent       | 3          | 30.00  | 1 | 60.00  | 1    | 30.00  |
-- | rebate | Rebates    | 3          | 5.00   | 1 | 10.00  | 1    | 5.00   |
-- | staff  | Headcount  | 2          | 7.00   | 1 | 14.00  | 1    | 7.00   |
-- | stray  | NULL       | 1          | 9.00   | 1 | 18.00  | 1    | 9.00   |
SELECT SUM(total) FROM cube_tree(TABLE books);
-- error: 1221 several depths
SELECT day, MEASURE(total) FROM cube_tree(TABLE books) GROUP BY day;
-- error: 1221 several depths
SELECT SUM(IF(node = 'net', total, 0)) AS net FROM cube_tree('books', hierarchy => 'TREE');
-- | net    |
-- | 124.00 |

-- @restart
BEGIN;
UPDATE chart SET parent = 'sales' WHERE code = 'rebate';
INSERT INTO chart VALUES ('stray', 'cost', '+', 'Sundry');
SELECT node, MEASURE(total) AS total FROM cube_tree(books) WHERE node_depth < 3 GROUP BY node;
-- | node  | total  |
-- | net   | 105.00 |
-- | sales | 145.00 |
-- | cost  | 40.00  |
-- | staff | 7.00   |
COMMIT;
UPDATE chart SET parent = 'rent' WHERE code = 'cost';
SELECT * FROM cube_tree(TABLE books);
-- error: 1356 has a cycle
CHECK TABLE books;
-- | Table              | Op    | Msg_type | Msg_text |
-- | script_trees.books | check | Error    | <any>    |
-- | script_trees.books | check | error    | Corrupt  |
UPDATE chart SET parent = 'cost' WHERE code = 'cost';
CHECK TABLE books;
-- | Table              | Op    | Msg_type | Msg_text |
-- | script_trees.books | check | status   | OK       |
INSERT INTO chart VALUES ('RENT', 'net', '+', 'Again');
SELECT * FROM cube_tree(TABLE books);
-- error: 1356 has a key twice
DROP TABLE chart;
-- error: 3730 the cube 'script_trees.books' depends
ALTER TABLE chart DROP COLUMN op;
-- error: 3730 script_trees.books
SELECT * FROM cube_tree(TABLE books, 'other');
-- error: 1210 'tree'
SELECT * FROM cube_tree(TABLE postings);
-- error: 1347
CREATE MATERIALIZED VIEW kept AS SELECT node FROM cube_tree(TABLE books);
-- error: 1235 cube_tree()
CREATE CUBE bad FROM postings DIMENSIONS (HIERARCHY tree (account) FROM chart KEY code) MEASURES (COUNT(*) AS n);
-- error: 1235 PARENT parent_id
CREATE CUBE bad FROM postings DIMENSIONS (HIERARCHY tree (account) FROM chart KEY code PARENT absent) MEASURES (COUNT(*) AS n);
-- error: 1054
CREATE CUBE bad FROM postings DIMENSIONS (HIERARCHY tree (account PARENT day)) MEASURES (COUNT(*) AS n);
-- error: 1235 PARENT parent_id
CREATE CUBE bad FROM postings DIMENSIONS (day, HIERARCHY tree (account) FROM chart KEY code PARENT parent)
  MEASURES (SUM(SUM(amount)) OVER (PARTITION BY day) AS total);
-- error: 1235 a window function
