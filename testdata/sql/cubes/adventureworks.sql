-- answers: the checks in shared/data/README.md
-- @shared data/erp/adventureworks_accounts.csv
-- @shared data/erp/adventureworks_finance.csv
CREATE TABLE accounts (id INT PRIMARY KEY, parent INT, code INT, parent_code INT, name VARCHAR(60), type VARCHAR(20), op CHAR(1),
  formula TEXT, unit VARCHAR(20), options TEXT);
CREATE TABLE facts (id INT, date_key INT, organisation INT, department INT, scenario INT, account INT, amount DECIMAL(18,4), day DATETIME);
CREATE CUBE finance FROM facts
  DIMENSIONS (department, HIERARCHY period (date_key DIV 10000 AS yr, date_key), HIERARCHY chart (account) FROM accounts KEY id PARENT parent OPERATOR op NAME name)
  MEASURES (SUM(amount) AS flow, closing_balance(amount, date_key) AS balance);
INSERT INTO facts SELECT * FROM read_file('adventureworks_finance.csv');
INSERT INTO accounts SELECT * FROM read_file('adventureworks_accounts.csv');
SELECT date_key, node_name, SUM(flow) AS amount FROM cube_tree(TABLE finance)
  WHERE node IN (1, 2, 25, 47) AND date_key IN (20110129, 20131129) GROUP BY date_key, node_name;
-- | date_key | node_name                     | amount       |
-- | 20110129 | Balance Sheet                 | 0.0000       |
-- | 20110129 | Assets                        | 614878.0000  |
-- | 20110129 | Liabilities and Owners Equity | 614878.0000  |
-- | 20110129 | Net Income                    | 8397.0000    |
-- | 20131129 | Balance Sheet                 | 0.0000       |
-- | 20131129 | Assets                        | 1721491.0000 |
-- | 20131129 | Liabilities and Owners Equity | 1721491.0000 |
-- | 20131129 | Net Income                    | 98196.0000   |
SELECT node, MEASURE(balance) AS balance, SUM(balance) AS summed FROM cube_tree(TABLE finance)
  WHERE node IN (2, 25) AND date_key <= 20131129 GROUP BY node;
-- | node | balance      | summed       |
-- | 2    | 1721491.0000 | 1721491.0000 |
-- | 25   | 1721491.0000 | 1721491.0000 |
