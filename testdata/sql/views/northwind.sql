-- answers: the checks in shared/data/README.md
-- @shared data/erp/northwind_orders.csv
-- @shared data/erp/northwind_order_details.csv
CREATE TABLE orders AS SELECT orderID, customerID, orderDate FROM read_file('northwind_orders.csv');
CREATE TABLE details (orderID INT, productID INT, unitPrice DECIMAL(8,2), quantity INT, discount DECIMAL(3,2));
INSERT INTO details SELECT * FROM read_file('northwind_order_details.csv') WHERE productID <= 40;
CREATE CUBE sales FROM details JOIN orders USING (orderID)
  DIMENSIONS (customerID, HIERARCHY period (YEAR(orderDate) AS yr, MONTH(orderDate) AS mon))
  MEASURES (SUM(unitPrice * quantity * (1 - discount)) AS revenue, SUM(quantity) AS units, COUNT(*) AS n);
INSERT INTO details SELECT * FROM read_file('northwind_order_details.csv') WHERE productID > 40;
SELECT SUM(revenue) AS revenue, MEASURE(units) AS units, MEASURE(n) AS n FROM sales;
-- | revenue      | units | n    |
-- | 1265793.0395 | 51317 | 2155 |
SELECT customerID, MEASURE(revenue) AS total FROM sales GROUP BY customerID ORDER BY total DESC LIMIT 3;
-- | customerID | total       |
-- | QUICK      | 110277.3050 |
-- | ERNSH      | 104874.9785 |
-- | SAVEA      | 104361.9500 |
