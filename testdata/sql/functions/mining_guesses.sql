-- answers: worked out from the rows
CREATE TABLE points (x INT);
INSERT INTO points VALUES (1), (2), (3), (4), (100);
SELECT x FROM outliers(TABLE points, 'Robust Z-Score') WHERE is_outlier;
-- | x   |
-- | 100 |
SELECT x FROM outliers(TABLE points, 'isolation forest', contamination => 0.2) WHERE is_outlier;
-- | x   |
-- | 100 |
SELECT * FROM classify(TABLE points, label => x, model => 'm');
-- error: 1210 store one with CREATE TABLE m AS
SELECT * FROM predict(TABLE points, 'm');
-- error: 1210 use it with predict(TABLE t, TABLE m)

CREATE TABLE orders (basket INT, item INT);
INSERT INTO orders VALUES (1, 7), (1, 8), (1, 9), (2, 7), (2, 8), (2, 9), (3, 7), (3, 8), (4, 7);
SELECT item, confidence FROM recommend(TABLE orders, '7');
-- | item | confidence |
-- | 8    | 0.75       |
-- | 9    | 0.5        |
SELECT item FROM recommend(TABLE orders, 7, 1);
-- | item |
-- | 8    |
