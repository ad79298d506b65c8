-- answers: worked out by hand from the rates below
CREATE TABLE rates (rate_date DATE, from_currency CHAR(3), to_currency CHAR(3), rate DECIMAL(18,8));
INSERT INTO rates VALUES ('2018-12-03', 'USD', 'MAD', 9.62), ('2018-12-17', 'USD', 'MAD', 9.5), ('2018-12-03', 'EUR', 'USD', 1.25);
SELECT convert_currency(4320.00, 'USD', 'MAD', '2018-12-14', TABLE rates) AS direct, convert_currency(962, 'mad', 'usd ', '2018-12-16', rates) AS inverse,
  convert_currency(-100, 'EUR', 'MAD', '2018-12-17 23:59:59', 'rates') AS crossed, convert_currency(5, 'XXX', 'xxx', NULL, TABLE rates) AS same,
  convert_currency(NULL, 'XXX', 'MAD', NULL, TABLE rates) AS nothing,
  convert_currency(date => '14/12/2018', to => 'MAD', from => 'USD', amount => '4320,00', rates => TABLE rates) AS spelled;
-- | direct     | inverse  | crossed    | same   | nothing | spelled    |
-- | 41558.4000 | 100.0000 | -1187.5000 | 5.0000 | NULL    | 41558.4000 |

-- 0.004996 shows as 0.0050, and is still nearer to 0.00 than to 0.01.
SELECT convert_currency(0.0039968, 'EUR', 'USD', '2018-12-03', TABLE rates) AS shown,
  ROUND(convert_currency(0.04806, 'MAD', 'USD', '2018-12-03', TABLE rates), 2) AS once;
-- | shown     | once |
-- | 0.0049960 | 0.00 |
SELECT convert_currency(1, 'USD', 'MAD', '2018-12-02', TABLE rates);
-- error: 1210 no rate from USD to MAD is in force on 2018-12-02
SELECT convert_currency(1, 'GBP', 'MAD', '2018-12-14', TABLE rates);
-- error: 1210 no rate from GBP to MAD
SELECT convert_currency(1, 'USD', 'MAD', '2019-01-18', TABLE rates);
-- error: 1210 no rate from USD to MAD
SELECT convert_currency(1, 'USD', 'MAD', '2019-01-18', TABLE rates, max_age => '2mo') AS v;
-- | v      |
-- | 9.5000 |
SELECT convert_currency(1, 'USD', 'MAD', '2018-12-04', TABLE rates, max_age => 0);
-- error: 1210 no rate
SELECT convert_currency(1, NULL, 'MAD', '2018-12-04', TABLE rates);
-- error: 1210 has no currency
SELECT convert_currency(1, 'USD', 'MAD', NULL, TABLE rates);
-- error: 1210 without a date
SELECT convert_currency(1, 'USD', 'MAD');
-- error: 1582 An argument is missing

CREATE TABLE invoices (id INT PRIMARY KEY, day DATE, amount DECIMAL(12,2), currency VARCHAR(3), mad DECIMAL(12,2));
INSERT INTO invoices VALUES (1, '2018-12-14', 100, 'USD', NULL), (2, '2018-12-18', 100, 'USD', NULL), (3, '2018-12-14', 8, 'EUR', NULL),
  (4, '2017-01-01', 7, 'MAD', NULL);
UPDATE invoices SET mad = convert_currency(amount, currency, 'MAD', day, TABLE rates);
SELECT id, mad FROM invoices WHERE convert_currency(amount, currency, 'MAD', day, TABLE rates) > 50;
-- | id | mad    |
-- | 1  | 962.00 |
-- | 2  | 950.00 |
-- | 3  | 96.20  |
SELECT currency, convert_currency(SUM(amount), currency, 'MAD', MAX(day), TABLE rates) AS closing,
  SUM(convert_currency(amount, currency, 'MAD', day, TABLE rates)) AS historic FROM invoices GROUP BY currency;
-- | currency | closing   | historic  |
-- | USD      | 1900.0000 | 1912.0000 |
-- | EUR      | 96.2000   | 96.2000   |
-- | MAD      | 7.0000    | 7.0000    |
SELECT id, IF(currency = 'USD', convert_currency(amount, currency, 'EUR', day, TABLE rates), 0) AS v FROM invoices WHERE id IN (1, 4);
-- | id | v       |
-- | 1  | 80.0000 |
-- | 4  | 0.0000  |
CREATE TABLE computed (a INT, b DECIMAL(9,2) AS (convert_currency(a, 'USD', 'MAD', '2018-12-14', TABLE rates)));
-- error: 3102

CREATE VIEW in_mad AS SELECT id, currency, convert_currency(amount, currency, 'MAD', day, TABLE rates) AS amount FROM invoices;
CREATE MATERIALIZED VIEW large AS SELECT id, amount FROM in_mad WHERE amount > 50;
CREATE MATERIALIZED VIEW total AS SELECT SUM(convert_currency(amount, currency, 'MAD', day, TABLE rates)) AS total FROM invoices;
CREATE MATERIALIZED VIEW closing AS
  SELECT currency, convert_currency(SUM(amount), currency, 'MAD', MAX(day), TABLE rates) AS closing FROM invoices GROUP BY currency;
CREATE CUBE by_day FROM invoices DIMENSIONS (day) MEASURES (SUM(convert_currency(amount, currency, 'MAD', day, TABLE rates)) AS total);
UPDATE rates SET rate = 10 WHERE rate = 9.62;
INSERT INTO rates VALUES ('2018-12-18', 'MAD', 'USD', 0.125);
-- @restart
INSERT INTO invoices VALUES (5, '2018-12-17', 10, 'USD', NULL);
SELECT * FROM large;
-- | id | amount    |
-- | 1  | 1000.0000 |
-- | 2  | 800.0000  |
-- | 3  | 100.0000  |
-- | 5  | 95.0000   |
SELECT total, (SELECT MEASURE(total) FROM by_day) AS cubed FROM total;
-- | total     | cubed     |
-- | 2002.0000 | 2002.0000 |
SELECT closing FROM closing WHERE currency = 'USD';
-- | closing   |
-- | 1680.0000 |
INSERT INTO invoices VALUES (6, '2018-12-17', 10, 'GBP', NULL);
-- error: 1210 no rate from GBP to MAD
INSERT INTO rates VALUES ('2018-12-17', 'USD', 'MAD', 9.51);
-- error: 1210 is given twice
CHECK TABLE large, total, closing;
-- | Table | Op    | Msg_type | Msg_text |
-- | <any> | check | status   | OK       |
-- | <any> | check | status   | OK       |
-- | <any> | check | status   | OK       |
DROP TABLE rates;
-- error: 3730

-- Other shapes of table.
CREATE TABLE per_euro (day DATE, currency CHAR(3), rate DOUBLE);
INSERT INTO per_euro VALUES ('2024-01-02', 'USD', 1.1), ('2024-01-02', 'GBP', 0.88), ('2024-01-03', 'GBP', NULL), ('2024-01-02', 'JPY', 0);
SELECT convert_currency(110, 'USD', 'GBP', '2024-01-02', TABLE per_euro);
-- error: 1210 add base =>
SELECT convert_currency(110, 'USD', 'GBP', '2024-01-02', TABLE per_euro, base => 'EUR') AS based,
  convert_currency(100, 'USD', 'GBP', '2024-01-02', TABLE per_euro, quote => 'EUR') AS quoted,
  convert_currency(10, 'EUR', 'USD', '2030-01-02', TABLE (SELECT DATE '2024-01-01' AS valid_from, NULL AS valid_to, 'EUR/USD' AS pair, 2 AS rate)) AS open;
-- | based   | quoted   | open    |
-- | 88.0000 | 125.0000 | 20.0000 |
SELECT convert_currency(1, 'EUR', 'GBP', '2024-01-03', TABLE per_euro, base => 'EUR');
-- error: 1210 no rate
SELECT convert_currency(1, 'USD', 'JPY', '2024-01-03', TABLE per_euro, base => 'EUR');
-- error: 1210 the rate from EUR to JPY of 2024-01-02 is not a positive number

CREATE USER currency_reader;
GRANT SELECT ON script_currency.invoices TO currency_reader;
-- @connection reader currency_reader
SELECT convert_currency(1, 'USD', 'MAD', '2018-12-14', TABLE script_currency.rates);
-- error: 1142
