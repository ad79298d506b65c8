-- answers: worked out from the entries below
CREATE TABLE chart (account VARCHAR(9), name VARCHAR(40), category VARCHAR(20), line_item VARCHAR(50), cash_flow VARCHAR(20));
INSERT INTO chart VALUES ('10', 'Bank', 'Assets', 'Cash and cash equivalents', NULL), ('11', 'Customers', 'asset', 'receivables', NULL),
  ('15', 'Machines', 'asset', 'ppe', NULL), ('159', 'Wear', 'asset', NULL, 'operating'), ('20', 'Suppliers', 'LIABILITY', 'trade_payables', NULL),
  ('25', 'Loan', 'liability', NULL, 'financing'), ('30', 'Share capital', 'equity', NULL, NULL), ('33', 'Retained earnings', 'equity', NULL, NULL),
  ('4', 'Sales', 'income', NULL, NULL), ('5', 'Goods', 'expense', 'cogs', NULL), ('61', 'Adverts', 'expense', 'Marketing', NULL),
  ('68', 'Wear', 'expense', 'depreciation', NULL), ('75', 'Sale of a machine', 'revenue', 'disposal_gains', NULL),
  ('8', 'Tax', 'expense', 'income_tax', NULL), ('9', 'Revaluation', 'equity', 'oci', NULL);
CREATE TABLE gl (journal VARCHAR(9), entry_id INT, post_date DATE, account VARCHAR(9), debit DECIMAL(12,2), credit DECIMAL(12,2));
INSERT INTO gl VALUES
  ('GJ', 1, '2023-01-02', '1000', 1000, NULL), ('GJ', 1, '2023-01-02', '3000', NULL, 1000),
  ('GJ', 2, '2023-02-01', '1500', 400, NULL), ('GJ', 2, '2023-02-01', '1000', NULL, 400),
  ('GJ', 3, '2023-03-01', '1500', 300, NULL), ('GJ', 3, '2023-03-01', '2500', NULL, 300),
  ('GJ', 4, '2023-06-30', '1100', 900, NULL), ('GJ', 4, '2023-06-30', '4000', NULL, 900),
  ('GJ', 5, '2023-07-01', '5000', 350, NULL), ('GJ', 5, '2023-07-01', '2000', NULL, 350),
  ('GJ', 6, '2023-08-01', '1000', 600, NULL), ('GJ', 6, '2023-08-01', '1100', NULL, 600),
  ('GJ', 7, '2023-09-01', '6100', 50, NULL), ('GJ', 7, '2023-09-01', '8000', 100, NULL), ('GJ', 7, '2023-09-01', '1000', NULL, 150),
  ('GJ', 8, '2023-12-31', '6800', 70, NULL), ('GJ', 8, '2023-12-31', '1590', NULL, 70),
  ('GJ', 9, '2023-12-31', '1500', 25, NULL), ('GJ', 9, '2023-12-31', '9000', NULL, 25),
  ('GJ', 10, '2024-02-01', '3300', 80, NULL), ('GJ', 10, '2024-02-01', '1000', NULL, 80),
  ('GJ', 11, '2024-03-01', '1000', 120, NULL), ('GJ', 11, '2024-03-01', '1500', NULL, 100), ('GJ', 11, '2024-03-01', '7500', NULL, 20);

SELECT line_item, amount FROM income_statement(TABLE gl, TABLE chart, 2023, shares => 700, diluted_shares => 800) ORDER BY line_no;
-- | line_item                  | amount    |
-- | revenue                    | 900.0000  |
-- | cost_of_sales              | -350.0000 |
-- | gross_profit               | 550.0000  |
-- | depreciation               | -70.0000  |
-- | marketing                  | -50.0000  |
-- | operating_profit           | 430.0000  |
-- | profit_before_tax          | 430.0000  |
-- | income_tax                 | -100.0000 |
-- | profit                     | 330.0000  |
-- | oci_other                  | 25.0000   |
-- | other_comprehensive_income | 25.0000   |
-- | total_comprehensive_income | 355.0000  |
-- | basic_eps                  | 0.4714    |
-- | diluted_eps                | 0.4125    |
SELECT line_item, amount FROM balance_sheet(TABLE gl, TABLE chart, as_of => DATE '2023-12-31') ORDER BY line_no;
-- | line_item                     | amount    |
-- | property_plant_equipment      | 655.0000  |
-- | total_non_current_assets      | 655.0000  |
-- | trade_receivables             | 300.0000  |
-- | cash                          | 1050.0000 |
-- | total_current_assets          | 1350.0000 |
-- | total_assets                  | 2005.0000 |
-- | share_capital                 | 1000.0000 |
-- | other_reserves                | 25.0000   |
-- | retained_earnings             | 0.0000    |
-- | current_result                | 330.0000  |
-- | total_equity                  | 1355.0000 |
-- | long_term_borrowings          | 300.0000  |
-- | total_non_current_liabilities | 300.0000  |
-- | trade_payables                | 350.0000  |
-- | total_current_liabilities     | 350.0000  |
-- | total_liabilities             | 650.0000  |
-- | total_equity_and_liabilities  | 2005.0000 |

-- The machine bought with a loan and the revaluation moved no cash.
SELECT line_item, amount FROM cash_flow(TABLE gl, TABLE chart, '2023-01-01', '2023-12-31') ORDER BY line_no;
-- | line_item             | amount    |
-- | profit                | 330.0000  |
-- | depreciation          | 70.0000   |
-- | change_in_receivables | -300.0000 |
-- | change_in_payables    | 350.0000  |
-- | operating_cash_flow   | 450.0000  |
-- | capital_expenditure   | -400.0000 |
-- | investing_cash_flow   | -400.0000 |
-- | share_issues          | 1000.0000 |
-- | financing_cash_flow   | 1000.0000 |
-- | net_change_in_cash    | 1050.0000 |
-- | opening_cash          | 0.0000    |
-- | closing_cash          | 1050.0000 |
SELECT line_item, amount FROM cash_flow(TABLE gl, TABLE chart, fiscal_year => 2024) ORDER BY line_no;
-- | line_item           | amount    |
-- | profit              | 20.0000   |
-- | non_operating_items | -20.0000  |
-- | operating_cash_flow | 0.0000    |
-- | capital_expenditure | 120.0000  |
-- | investing_cash_flow | 120.0000  |
-- | dividends_paid      | -80.0000  |
-- | financing_cash_flow | -80.0000  |
-- | net_change_in_cash  | 40.0000   |
-- | opening_cash        | 1050.0000 |
-- | closing_cash        | 1090.0000 |
SELECT line_item, share_capital, other_reserves, retained_earnings, amount FROM changes_in_equity(TABLE gl, TABLE chart, 2024) ORDER BY line_no;
-- | line_item      | share_capital | other_reserves | retained_earnings | amount    |
-- | opening_equity | 1000.0000     | 25.0000        | 330.0000          | 1355.0000 |
-- | profit         | 0.0000        | 0.0000         | 20.0000           | 20.0000   |
-- | dividends      | 0.0000        | 0.0000         | -80.0000          | -80.0000  |
-- | closing_equity | 1000.0000     | 25.0000        | 270.0000          | 1295.0000 |
SELECT account, category, opening, debit, credit, balance FROM trial_balance(TABLE gl, TABLE chart, '2024-Q1') WHERE account < '12';
-- | account | category | opening   | debit    | credit  | balance   |
-- | 1000    | asset    | 1050.0000 | 120.0000 | 80.0000 | 1090.0000 |
-- | 1100    | asset    | 300.0000  | 0.0000   | 0.0000  | 300.0000  |

-- Other fiscal years. A loss is not diluted.
SELECT line_item, amount, period_start, period_end FROM income_statement(TABLE gl, TABLE chart, fiscal_year => 2024, year_end => '06-30',
  shares => 100, diluted_shares => 200) WHERE section IN ('profit', 'per_share');
-- | line_item   | amount    | period_start | period_end |
-- | profit      | -550.0000 | 2023-07-01   | 2024-06-30 |
-- | basic_eps   | -5.5000   | 2023-07-01   | 2024-06-30 |
-- | diluted_eps | -5.5000   | 2023-07-01   | 2024-06-30 |
SELECT DISTINCT period_start, period_end FROM cash_flow(TABLE gl, TABLE chart, fiscal_year => 2024, year_start => '04-06')
UNION ALL SELECT DISTINCT period_start, period_end FROM cash_flow(TABLE gl, TABLE chart, period => 'FY2024-Q4', year_end => '02-28')
UNION ALL SELECT DISTINCT period_start, period_end FROM cash_flow(TABLE gl, TABLE chart, '2024-02', year_end => 'June')
UNION ALL SELECT DISTINCT period_start, period_end FROM cash_flow(TABLE gl, TABLE chart);
-- | period_start | period_end |
-- | 2023-04-06   | 2024-04-05 |
-- | 2023-12-01   | 2024-02-29 |
-- | 2024-02-01   | 2024-02-29 |
-- | 2023-01-02   | 2024-03-01 |

-- 1,000 shares for 292 days and 1,500 for 73 are 1,100 on average.
CREATE TABLE issued (valid_from DATE, shares INT);
INSERT INTO issued VALUES ('2020-01-01', 1000), ('2023-10-20', 1500), ('2024-01-01', 9000);
SELECT amount FROM income_statement(TABLE gl, TABLE chart, 2023, shares => TABLE issued, preferred_dividends => 110) WHERE line_item = 'basic_eps';
-- | amount |
-- | 0.2000 |

-- A closing entry in an ordinary journal is known by what it does.
INSERT INTO gl VALUES ('GJ', 12, '2023-12-31', '4000', 900, 0), ('GJ', 12, '2023-12-31', '5000', 0, 350), ('GJ', 12, '2023-12-31', '6100', 0, 50),
  ('GJ', 12, '2023-12-31', '6800', 0, 70), ('GJ', 12, '2023-12-31', '8000', 0, 100), ('GJ', 12, '2023-12-31', '3300', 0, 330);
SELECT amount FROM income_statement(TABLE gl, TABLE chart, 2023) WHERE line_item = 'profit';
-- | amount   |
-- | 330.0000 |
SELECT line_item, amount FROM balance_sheet(TABLE gl, TABLE chart, 2023) WHERE line_item IN ('retained_earnings', 'current_result');
-- | line_item         | amount   |
-- | retained_earnings | 330.0000 |

SELECT * FROM balance_sheet(TABLE gl, TABLE chart, '31/12/23');
-- error: 1210 must be a date such as
SELECT * FROM balance_sheet(TABLE gl, TABLE chart, '2023-02-30');
-- error: 1210 must be a date such as
SELECT * FROM balance_sheet(TABLE gl, TABLE chart, as_of => NULL);
-- error: 1210 not NULL
SELECT * FROM cash_flow(TABLE gl, TABLE chart, '2024-01-01', '2023-01-01');
-- error: 1210 is after
SELECT * FROM cash_flow(TABLE gl, TABLE chart, fiscal_year => 2023, to => '2024-01-01');
-- error: 1210 outside the fiscal period
SELECT * FROM income_statement(TABLE gl, TABLE chart, shares => 0);
-- error: 1210 shares must be
SELECT * FROM cash_flow(TABLE chart, TABLE chart);
-- error: 1210 ledger needs a column post_date
SELECT * FROM cash_flow(TABLE gl, TABLE (SELECT * FROM chart WHERE account <> '10'));
-- error: 1210 no account is known to be cash
SELECT * FROM trial_balance(TABLE (SELECT '1' AS account, '14/12/2018' AS post_date, 1 AS amount), TABLE chart);
-- error: 1292
SELECT * FROM trial_balance(TABLE (SELECT '1' AS account, '2018-12-14' AS post_date, '12,50' AS amount), TABLE chart);
-- error: 1366
