-- answers: worked out from the entries below
CREATE TABLE chart AS SELECT CAST(NULL AS CHAR(9)) AS entity, account, category, line_item FROM standard_chart('generic') WHERE account < '7';
CREATE TABLE gl (entity VARCHAR(9), currency CHAR(3), journal VARCHAR(9), entry_id INT, post_date DATE, account VARCHAR(9), amount DECIMAL(12,2));
INSERT INTO gl VALUES
  ('FR', 'EUR', 'S', 1, '2023-03-01', '1000', 100), ('fr', 'eur', 'S', 1, '2023-03-01', '4000', -100),
  ('DE', 'EUR', 'S', 1, '2023-03-01', '1000', 20), ('DE', 'EUR', 'S', 1, '2023-03-01', '4000', -20),
  ('US', 'USD', 'S', 1, '2023-03-01', '1000', 7), ('US', 'USD', 'S', 1, '2023-03-01', '4000', -7);
SELECT entity, UPPER(currency) AS c, amount FROM income_statement(TABLE gl, TABLE chart) WHERE line_item = 'profit';
-- | entity | c   | amount   |
-- | NULL   | EUR | 120.0000 |
-- | NULL   | USD | 7.0000   |
SELECT UPPER(entity) AS e, amount FROM income_statement(TABLE gl, TABLE chart, by_entity => TRUE, currency => 'eur') WHERE line_item = 'profit';
-- | e  | amount   |
-- | DE | 20.0000  |
-- | FR | 100.0000 |
SELECT * FROM income_statement(TABLE gl, TABLE chart, by_entity => TRUE, shares => 5);
-- error: 1210 one number cannot serve several entities

-- An entity's own row wins over one for all.
INSERT INTO chart VALUES ('DE', '4', 'liability', 'deferred_income');
SELECT line_item, amount FROM balance_sheet(TABLE gl, TABLE chart, entity => 'de') WHERE NOT is_total;
-- | line_item       | amount  |
-- | cash            | 20.0000 |
-- | deferred_income | 20.0000 |

-- Two faults that cancel are still two faults.
INSERT INTO gl VALUES ('FR', 'EUR', 'S', 2, '2023-04-01', '1000', 5), ('FR', 'EUR', 'S', 3, '2023-04-02', '4000', -5),
  ('FR', 'EUR', 'S', 4, '2023-05-01', 'X9', 30), ('FR', 'EUR', 'S', 4, '2023-05-01', '1000', -29),
  ('FR', 'EUR', 'S', 5, NULL, '1000', 9), ('FR', 'EUR', 'S', 5, NULL, '4000', -9);
SELECT problem, entry_id, account, amount FROM ledger_problems(TABLE gl, TABLE chart);
-- | problem      | entry_id | account | amount  |
-- | unbalanced   | 2        | NULL    | 5.0000  |
-- | unbalanced   | 3        | NULL    | -5.0000 |
-- | unbalanced   | 4        | NULL    | 1.0000  |
-- | unclassified | NULL     | X9      | 30.0000 |
-- | undated      | NULL     | 1000    | 9.0000  |
-- | undated      | NULL     | 4000    | -9.0000 |
SELECT line_item, amount FROM balance_sheet(TABLE gl, TABLE chart, entity => 'FR') WHERE note IS NOT NULL OR line_item IN ('total_assets', 'total_equity');
-- | line_item           | amount   |
-- | unclassified_debits | 30.0000  |
-- | total_assets        | 106.0000 |
-- | total_equity        | 105.0000 |
-- | unbalanced          | 1.0000   |
-- | undated             | 9.0000   |
SELECT line_item, amount, note FROM income_statement(TABLE gl, TABLE chart, entity => 'FR') WHERE line_item = 'unclassified';
-- | line_item    | amount   | note                                                  |
-- | unclassified | -30.0000 | account 'X9': no row of the chart gives it a category |
SELECT line_item, amount FROM cash_flow(TABLE gl, TABLE chart, '2023-04', entity => 'FR') WHERE line_item = 'unbalanced';
-- | line_item  | amount |
-- | unbalanced | 0.0000 |

-- A chart that cannot be trusted classifies nothing.
CREATE TABLE tree (account VARCHAR(9), parent VARCHAR(9), category VARCHAR(20));
INSERT INTO tree VALUES ('1000', 'A', NULL), ('A', '1000', 'asset'), ('4000', NULL, 'revenue'), ('4000', NULL, 'liability'), ('X', NULL, 'sundry');
SELECT detail FROM ledger_problems(TABLE gl, TABLE tree, entity => 'FR') WHERE problem = 'unclassified';
-- | detail |
-- | account '1000': the chart's parents form a cycle at 1000 |
-- | account '4000': the chart classifies 4000 in two ways |
-- | account 'X9': its category 'sundry' is not asset, liability, equity, revenue, expense, oci or statistical |

-- Each year's file starts by repeating the balances of the year before.
CREATE TABLE years (journal VARCHAR(9), entry_id INT, post_date DATE, account VARCHAR(9), amount DECIMAL(12,2));
INSERT INTO years VALUES ('AN', 1, '2022-07-01', '512', 100), ('AN', 1, '2022-07-01', '101', -100),
  ('VE', 2, '2022-09-01', '512', 40), ('VE', 2, '2022-09-01', '707', -40),
  ('AN', 1, '2023-07-01', '512', 140), ('AN', 1, '2023-07-01', '101', -100), ('AN', 1, '2023-07-01', '120', -40),
  ('VE', 2, '2023-09-01', '512', 3), ('VE', 2, '2023-09-01', '707', -3);
CREATE VIEW pcg AS SELECT * FROM standard_chart('PCG');
SELECT * FROM balance_sheet(TABLE years, TABLE pcg);
-- error: 1210 give year_end
SELECT line_item, amount FROM balance_sheet(TABLE years, TABLE pcg, year_end => 6) WHERE NOT is_total;
-- | line_item         | amount   |
-- | cash              | 143.0000 |
-- | share_capital     | 100.0000 |
-- | retained_earnings | 40.0000  |
-- | current_result    | 3.0000   |
SELECT line_item, amount FROM changes_in_equity(TABLE years, TABLE pcg, year_end => 6);
-- | line_item      | amount   |
-- | opening_equity | 100.0000 |
-- | profit         | 43.0000  |
-- | closing_equity | 143.0000 |
UPDATE years SET amount = amount + SIGN(amount) WHERE post_date = '2023-07-01' AND account <> '101';
SELECT problem, account, amount FROM ledger_problems(TABLE years, TABLE pcg, year_end => 6);
-- | problem         | account | amount |
-- | opening_differs | 512     | 1.0000 |
SELECT line_item, amount FROM cash_flow(TABLE years, TABLE pcg, year_end => 6) WHERE section = 'cash';
-- | line_item          | amount   |
-- | net_change_in_cash | 43.0000  |
-- | opening_cash       | 100.0000 |
-- | brought_forward    | 1.0000   |
-- | closing_cash       | 144.0000 |

-- Names place an account only within its own category.
CREATE TABLE named (account VARCHAR(9), name VARCHAR(40), category VARCHAR(20), line_item VARCHAR(20));
INSERT INTO named VALUES ('1', 'Main bank account', 'asset', NULL), ('2', 'Prepaid bank fees', 'asset', NULL), ('3', 'Dividends', 'liability', NULL),
  ('4', 'Sales', 'expense', NULL), ('5', 'Till', 'asset', 'Cash in shops'), ('6', 'Vans', 'Fixed assets', NULL);
SELECT account, category, line_item FROM trial_balance(TABLE (SELECT account, DATE '2023-01-01' AS post_date, 1 AS amount FROM named), TABLE named);
-- | account | category  | line_item                 |
-- | 1       | asset     | cash                      |
-- | 2       | asset     | other_current_assets      |
-- | 3       | liability | other_current_liabilities |
-- | 4       | expense   | other_expenses            |
-- | 5       | asset     | cash_in_shops             |
-- | 6       | asset     | property_plant_equipment  |

-- Two systems use one code for different things.
CREATE VIEW both_charts AS SELECT 'SAP' AS source_system, '4000' AS account, 'revenue' AS category UNION ALL SELECT 'SAGE', '4', 'liability';
CREATE VIEW both_ledgers AS SELECT source_system, '4000' AS account, DATE '2023-01-01' AS post_date, IF(account = '4', 1, 2) AS amount FROM both_charts;
SELECT category, balance FROM trial_balance(TABLE both_ledgers, TABLE both_charts);
-- | category  | balance |
-- | liability | 1.0000  |
-- | revenue   | 2.0000  |

-- Closing to an account that nothing classifies does not hide the profit.
INSERT INTO gl VALUES ('US', 'USD', 'S', 2, '2023-01-01', 'X1', -2), ('US', 'USD', 'S', 2, '2023-01-01', '1000', 2),
  ('US', 'USD', 'CLOSE', 1, '2023-12-31', '4000', 7), ('US', 'USD', 'CLOSE', 1, '2023-12-31', 'X1', -7);
SELECT amount FROM income_statement(TABLE gl, TABLE chart, entity => 'US') WHERE line_item = 'profit';
-- | amount |
-- | 7.0000 |
