-- answers: worked out from the rows above
-- @needs BOURSE_HBASE
CREATE TABLE postings (account INT, day DATE, amount DECIMAL(8,2), PRIMARY KEY (account, day))
  ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_cube_postings';
CREATE TABLE chart (id INT PRIMARY KEY, parent INT) ENGINE=HBASE CONNECTION='hbase://${BOURSE_HBASE}/script_cube_chart';
INSERT INTO chart VALUES (1, NULL), (2, 1), (3, 1);
INSERT INTO postings VALUES (2, '2024-01-31', 10);
CREATE CUBE books FROM postings DIMENSIONS (day, HIERARCHY tree (account) FROM chart KEY id PARENT parent)
  MEASURES (closing_balance(amount, day) AS closing) ROLLUPS ((account));
ALTER CUBE books ADD ROLLUP (day);
INSERT INTO postings VALUES (2, '2024-02-29', 20), (3, '2024-02-29', 5);
UPDATE chart SET parent = 2 WHERE id = 3;
SELECT node, SUM(closing) AS closing FROM cube_tree(TABLE books) GROUP BY node;
-- | node | closing |
-- | 1    | 25.00   |
-- | 2    | 25.00   |
-- | 3    | 5.00    |
SELECT * FROM drill_through(TABLE books, day => '2024-02-29', node => 2);
-- | account | day        | amount |
-- | 2       | 2024-02-29 | 20.00  |
-- | 3       | 2024-02-29 | 5.00   |
SELECT amount FROM drill_through('script_cube-books-2024-01-31-2');
-- | amount |
-- | 10.00  |
CREATE USER driller;
GRANT SELECT ON script_cube.books TO driller;
-- @connection driller driller
SELECT * FROM drill_through(TABLE script_cube.books);
-- error: 1142 every table behind
-- @connection main
DROP USER driller;
CHECK TABLE books;
-- | Table             | Op    | Msg_type | Msg_text |
-- | script_cube.books | check | status   | OK       |
DROP CUBE books;
DROP TABLE postings, chart;
