-- answers: scikit-learn 1.9.1 and SciPy, by testdata/mining/reference.py
-- @shared data/market/yahoo_AAPL.csv
CREATE TABLE days AS SELECT `Date` AS day, 100 * (`Close` - `Open`) * 1e0 / `Open` AS gain, 100 * (High - Low) * 1e0 / `Open` AS spread,
  Volume / 1e8 AS volume FROM read_file('yahoo_AAPL.csv');
-- @shared data/erp/northwind_orders.csv
CREATE TABLE orders AS SELECT orderID AS id, shipVia AS shipper, freight, employeeID AS employee, shipCountry AS country
  FROM read_file('northwind_orders.csv');
SELECT cluster, size, gain, spread, volume FROM kmeans(TABLE days, 3, standardize => False, starts => 100, output => 'centers');
-- | cluster | size | gain | spread | volume |
-- | 1 | 499 | ~-1.805687 | ~2.985858 | ~1.260312 |
-- | 2 | 1721 | ~0.134132 | ~1.390769 | ~0.654019 |
-- | 3 | 333 | ~2.117271 | ~3.250293 | ~1.294259 |
SELECT SUM(distance * distance) AS inertia FROM kmeans(TABLE days, 3, standardize => False, starts => 100);
-- | inertia |
-- | ~4072.072134 |
SELECT cluster, size, gain, spread, volume FROM kmeans(TABLE days, 2, standardize => True, starts => 100, output => 'centers');
-- | cluster | size | gain | spread | volume |
-- | 1 | 627 | ~-0.282410 | ~3.213564 | ~1.654631 |
-- | 2 | 1926 | ~0.110035 | ~1.532139 | ~0.596053 |
SELECT SUM(distance * distance) AS inertia FROM kmeans(TABLE days, 2, standardize => True, starts => 100);
-- | inertia |
-- | ~5247.878423 |
SELECT SUM(is_outlier) AS n, SUM(score) AS total, MAX(score) AS most FROM outliers(TABLE orders, freight, partition_by => shipper);
-- | n | total | most |
-- | 67 | ~636.304126 | ~20.426773 |
CREATE TABLE scored AS SELECT * FROM outliers(TABLE days, method => 'isolation_forest', trees => 2000, contamination => 0.01);
SELECT day, score FROM scored WHERE day IN ('2010-05-07', '2010-05-06', '2011-01-18', '2010-05-21', '2010-07-20', '2018-08-02', '2009-09-18', '2017-05-25', '2014-10-30');
-- | day | score |
-- | 2010-05-07 | ~0.76 |
-- | 2010-05-06 | ~0.76 |
-- | 2011-01-18 | ~0.75 |
-- | 2010-05-21 | ~0.73 |
-- | 2010-07-20 | ~0.69 |
-- | 2018-08-02 | ~0.60 |
-- | 2009-09-18 | ~0.48 |
-- | 2017-05-25 | ~0.42 |
-- | 2014-10-30 | ~0.39 |
SELECT SUM(is_outlier) AS n, AVG(score) AS mean FROM scored;
-- | n | mean |
-- | 26 | ~0.45 |
CREATE VIEW earlier AS SELECT *, spread > 2 AS wide FROM days WHERE day < '2016-01-01';
CREATE VIEW later AS SELECT *, spread > 2 AS wide FROM days WHERE day >= '2016-01-01';
CREATE TABLE scaled AS SELECT * FROM classify(TABLE earlier, wide, 'gain,volume', test => TABLE later, standardize => True, c => 1.0);
SELECT name, class, value FROM scaled WHERE kind = 'metric';
-- | name | class | value |
-- | train_rows | NULL | 1763 |
-- | test_rows | NULL | 790 |
-- | accuracy | NULL | ~0.737975 |
-- | log_loss | NULL | ~0.594183 |
-- | baseline_accuracy | NULL | ~0.736709 |
-- | precision | 1 | ~1.000000 |
-- | recall | 1 | ~0.004808 |
-- | f1 | 1 | ~0.009569 |
-- | auc | 1 | ~0.859082 |
SELECT COALESCE(category, name) AS term, class, value FROM scaled WHERE COALESCE(category, name) IN ('gain', 'volume', 'intercept');
-- | term | class | value |
-- | gain | 1 | ~-0.059037 |
-- | volume | 1 | ~2.363472 |
-- | intercept | 1 | ~-2.934029 |
SELECT SUM(prediction = 1) AS n, SUM(probability) AS p, SUM(confidence) AS c FROM predict(TABLE later, TABLE scaled, class => 1);
-- | n | p | c |
-- | 1 | ~86.537284 | ~703.650068 |
CREATE TABLE raw AS SELECT * FROM classify(TABLE earlier, wide, 'gain,volume', test => TABLE later, standardize => False, c => 0.01);
SELECT name, class, value FROM raw WHERE kind = 'metric';
-- | name | class | value |
-- | train_rows | NULL | 1763 |
-- | test_rows | NULL | 790 |
-- | accuracy | NULL | ~0.737975 |
-- | log_loss | NULL | ~0.540037 |
-- | baseline_accuracy | NULL | ~0.736709 |
-- | precision | 1 | ~1.000000 |
-- | recall | 1 | ~0.004808 |
-- | f1 | 1 | ~0.009569 |
-- | auc | 1 | ~0.840305 |
SELECT COALESCE(category, name) AS term, class, value FROM raw WHERE COALESCE(category, name) IN ('gain', 'volume', 'intercept');
-- | term | class | value |
-- | gain | 1 | ~-0.045263 |
-- | volume | 1 | ~1.071459 |
-- | intercept | 1 | ~-1.538060 |
SELECT SUM(prediction = 1) AS n, SUM(probability) AS p, SUM(confidence) AS c FROM predict(TABLE later, TABLE raw, class => 1);
-- | n | p | c |
-- | 1 | ~186.051625 | ~603.955585 |
CREATE TABLE free AS SELECT * FROM classify(TABLE earlier, wide, 'gain,volume', test => TABLE later, standardize => False, c => 1000000000.0);
SELECT name, class, value FROM free WHERE kind = 'metric';
-- | name | class | value |
-- | train_rows | NULL | 1763 |
-- | test_rows | NULL | 790 |
-- | accuracy | NULL | ~0.737975 |
-- | log_loss | NULL | ~0.595426 |
-- | baseline_accuracy | NULL | ~0.736709 |
-- | precision | 1 | ~1.000000 |
-- | recall | 1 | ~0.004808 |
-- | f1 | 1 | ~0.009569 |
-- | auc | 1 | ~0.859057 |
SELECT COALESCE(category, name) AS term, class, value FROM free WHERE COALESCE(category, name) IN ('gain', 'volume', 'intercept');
-- | term | class | value |
-- | gain | 1 | ~-0.059442 |
-- | volume | 1 | ~2.378427 |
-- | intercept | 1 | ~-2.950034 |
SELECT SUM(prediction = 1) AS n, SUM(probability) AS p, SUM(confidence) AS c FROM predict(TABLE later, TABLE free, class => 1);
-- | n | p | c |
-- | 1 | ~85.763033 | ~704.426751 |
CREATE OR REPLACE VIEW earlier AS SELECT * FROM orders WHERE id % 4 > 0;
CREATE OR REPLACE VIEW later AS SELECT * FROM orders WHERE id % 4 = 0;
CREATE TABLE shippers AS SELECT * FROM classify(TABLE earlier, shipper, 'freight,country', test => TABLE later);
-- @restart
SELECT name, class, value FROM shippers WHERE kind = 'metric';
-- | name | class | value |
-- | train_rows | NULL | 622 |
-- | test_rows | NULL | 208 |
-- | accuracy | NULL | ~0.379808 |
-- | log_loss | NULL | ~1.101638 |
-- | baseline_accuracy | NULL | ~0.427885 |
-- | precision | 1 | ~0.285714 |
-- | recall | 1 | ~0.163934 |
-- | f1 | 1 | ~0.208333 |
-- | auc | 1 | ~0.529386 |
-- | precision | 2 | ~0.404762 |
-- | recall | 2 | ~0.573034 |
-- | f1 | 2 | ~0.474419 |
-- | auc | 2 | ~0.443679 |
-- | precision | 3 | ~0.382979 |
-- | recall | 3 | ~0.310345 |
-- | f1 | 3 | ~0.342857 |
-- | auc | 3 | ~0.580115 |
SELECT COALESCE(category, name) AS term, class, value FROM shippers WHERE COALESCE(category, name) IN ('freight', 'Argentina', 'Austria', 'intercept');
-- | term | class | value |
-- | freight | 1 | ~-0.000879 |
-- | Argentina | 1 | ~0.154907 |
-- | Austria | 1 | ~0.364071 |
-- | intercept | 1 | ~-0.166672 |
-- | freight | 2 | ~0.000650 |
-- | Argentina | 2 | ~-0.115958 |
-- | Austria | 2 | ~-0.077335 |
-- | intercept | 2 | ~0.124269 |
-- | freight | 3 | ~0.000228 |
-- | Argentina | 3 | ~-0.038949 |
-- | Austria | 3 | ~-0.286736 |
-- | intercept | 3 | ~0.042403 |
SELECT SUM(prediction = 3) AS n, SUM(probability) AS p, SUM(confidence) AS c FROM predict(TABLE later, TABLE shippers, class => 3);
-- | n | p | c |
-- | 47 | ~66.850295 | ~89.306396 |
