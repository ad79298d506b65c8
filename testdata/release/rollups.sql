-- answers: worked out from the rows above
CREATE TABLE chart (id INT PRIMARY KEY, parent INT, op CHAR(1), title VARCHAR(20));
INSERT INTO chart VALUES (1, NULL, '+', 'Profit'), (2, 1, '+', 'Sales'), (3, 1, '-', 'Costs');
CREATE TABLE postings (account INT, day DATE, amount DECIMAL(10,2));
INSERT INTO postings VALUES (2, '2024-01-31', 900), (3, '2024-02-29', 200);
CREATE CUBE books FROM postings DIMENSIONS (day, HIERARCHY accounts (account) FROM chart KEY id PARENT parent OPERATOR op NAME title)
  MEASURES (SUM(amount) AS total) ROLLUPS (daily (day));

-- @restart
INSERT INTO postings VALUES (3, '2024-03-31', 50);
SELECT node_name, SUM(total) AS total FROM cube_tree(TABLE books) GROUP BY node_name;
-- | node_name | total  |
-- | Profit    | 650.00 |
-- | Sales     | 900.00 |
-- | Costs     | 250.00 |
SELECT name, cells FROM bourse.cube_rollups WHERE cube_name = 'books';
-- | name  | cells |
-- | daily | 3     |
CHECK TABLE books;
-- | Table                | Op    | Msg_type | Msg_text |
-- | script_rollups.books | check | status   | OK       |
