-- answers: the file's own lines: on 2024-12-31 a euro bought 1.0389 USD and 0.82918 GBP, and on Friday 2024-12-27 1.0435 USD
-- @shared data/market/ecb_rates_history.csv
CREATE TABLE ecb AS SELECT * FROM read_file('ecb_rates_history.csv');
SELECT convert_currency(1000, 'EUR', 'USD', '2024-12-31', TABLE ecb) AS direct, convert_currency(1038.9, 'USD', 'GBP', '2024-12-31', TABLE ecb) AS crossed,
  convert_currency(1043.5, 'USD', 'EUR', '2024-12-29', TABLE read_file('ecb_rates_history.csv')) AS sunday;
-- | direct    | crossed  | sunday    |
-- | 1038.9000 | 829.1800 | 1000.0000 |
SELECT convert_currency(1, 'RUB', 'EUR', '2022-03-02', TABLE ecb);
-- error: 1210 no rate from RUB to EUR
SELECT convert_currency(1, 'USD', 'EUR', '2025-06-30', TABLE ecb);
-- error: 1210 no rate from USD to EUR
