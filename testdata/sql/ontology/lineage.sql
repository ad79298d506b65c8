-- answers: read from the definitions below
CREATE TABLE heads (id INT PRIMARY KEY, customer INT, net DECIMAL(9,2), tax DECIMAL(9,2), day DATE, void BOOL);
CREATE TABLE names (id INT PRIMARY KEY, name VARCHAR(20));
CREATE TABLE bsid (belnr INT PRIMARY KEY, wrbtr DECIMAL(9,2), bukrs VARCHAR(4));
CREATE VIEW gross AS SELECT id, customer, net + tax AS total, day FROM heads WHERE NOT void;
CREATE MAPPING sage FROM gross g JOIN names n ON n.id = g.customer TO 'SAGE-AR-INV' KEY (g.id)
  (INVOICE_ID = g.id, CUST_NAME = UPPER(n.name), AMOUNT = g.total, INV_DATE = day, CURRENCY = 'EUR');
CREATE MAPPING other FROM bsid TO 'NEWERP-AR-INV' (AMOUNT = wrbtr, ENTITY = bukrs);
CREATE CUBE billed FROM hfo.ar_inv DIMENSIONS (cust_name, currency, due_date, YEAR(inv_date) AS yr)
  MEASURES (AVG(amount) AS mean, COUNT(*) AS n);
SELECT column_name, source_table, source_column, hfo_key FROM hfo.lineage WHERE table_name = 'billed';
-- | column_name | source_table | source_column | hfo_key               |
-- | cust_name   | names        | name          | SAGE-AR-INV-CUST_NAME |
-- | currency    | NULL         | NULL          | SAGE-AR-INV-CURRENCY  |
-- | due_date    | ar_inv       | due_date      | NULL                  |
-- | yr          | heads        | day           | SAGE-AR-INV-INV_DATE  |
-- | mean        | heads        | net           | SAGE-AR-INV-AMOUNT    |
-- | mean        | heads        | tax           | SAGE-AR-INV-AMOUNT    |
-- | mean        | bsid         | wrbtr         | NEWERP-AR-INV-AMOUNT  |
-- | n           | heads        | NULL          | SAGE-AR-INV           |
-- | n           | names        | NULL          | SAGE-AR-INV           |
-- | n           | bsid         | NULL          | NEWERP-AR-INV         |
CREATE VIEW top AS SELECT cust_name AS who FROM billed;
SELECT mapping, expression, via FROM hfo.lineage WHERE table_name = 'top';
-- | mapping             | expression    | via                                                     |
-- | script_lineage.sage | UPPER(n.name) | script_lineage.billed.cust_name <- hfo.ar_inv.cust_name |
CREATE CUBE sums FROM heads DIMENSIONS (customer, day) MEASURES (SUM(net) / SUM(tax) AS ratio, COUNT(DISTINCT void) AS kinds, COUNT(*) AS n);
CREATE VIEW daily AS SELECT day, MEASURE(ratio) AS ratio, MEASURE(kinds) AS kinds, MEASURE(n) AS n FROM sums GROUP BY day;
CREATE TABLE fx (day DATE, usd DECIMAL(9,4));
CREATE VIEW dollars AS SELECT convert_currency(net, 'EUR', 'USD', '2024-01-31', TABLE fx) AS usd FROM heads;
SELECT column_name, source_table, source_column FROM hfo.lineage WHERE table_name IN ('daily', 'dollars');
-- | column_name | source_table | source_column |
-- | day         | heads        | day           |
-- | ratio       | heads        | net           |
-- | ratio       | heads        | tax           |
-- | kinds       | heads        | void          |
-- | n           | heads        | NULL          |
-- | usd         | heads        | net           |
-- | usd         | fx           | day           |
-- | usd         | fx           | usd           |

CREATE VIEW shapes AS WITH u AS (SELECT net AS x FROM heads UNION SELECT wrbtr FROM bsid)
  SELECT x, RANK() OVER (ORDER BY n.id) AS place, (SELECT MAX(bukrs) FROM bsid) AS firm, 1 AS one FROM u, names n;
SELECT column_name, source_table, source_column FROM hfo.lineage WHERE table_name = 'shapes' AND (source_column IS NOT NULL OR column_name = 'one');
-- | column_name | source_table | source_column |
-- | x           | heads        | net           |
-- | x           | bsid         | wrbtr         |
-- | place       | names        | id            |
-- | firm        | bsid         | bukrs         |
-- | one         | NULL         | NULL          |
CREATE VIEW itself AS SELECT price FROM mc_option_price(100 + (SELECT COUNT(*) FROM hfo.lineage), 90, 1, 0.1, 0.1);
CREATE TABLE gone (x INT);
CREATE VIEW broken AS SELECT x FROM gone;
DROP TABLE gone;
SELECT table_name, source_table FROM hfo.lineage WHERE table_name IN ('itself', 'broken');
-- | table_name | source_table |
-- | itself     | NULL         |
-- | broken     | NULL         |

SELECT * FROM hfo.coverage WHERE source_system IN ('SAGE', 'NEWERP', 'DW', 'AX');
-- | source_system | datasets | mappings | hfo_columns | mapped_columns | mapped_share | fibo_columns | fibo_share | source_columns | used_columns | used_share |
-- | SAGE          | 1        | 1        | 11          | 5              | 0.4545       | 5            | 1.0000     | 8              | 5            | 0.6250     |
-- | NEWERP        | 1        | 1        | 11          | 2              | 0.1818       | 1            | 0.5000     | 3              | 2            | 0.6667     |
-- | DW            | 1        | 2        | 11          | 6              | 0.5455       | 5            | 0.8333     | 11             | 7            | 0.6364     |
-- | AX            | 0        | 0        | 0           | 0              | 0.0000       | 0            | 0.0000     | 0              | 0            | 0.0000     |
SELECT hfo_key FROM hfo.keys WHERE mapped AND source_system = 'NEWERP';
-- | hfo_key              |
-- | NEWERP-AR-INV-AMOUNT |
-- | NEWERP-AR-INV-ENTITY |

CREATE USER analyst;
GRANT SELECT ON hfo.* TO analyst;
GRANT SELECT ON script_lineage.billed TO analyst;
GRANT SELECT ON script_lineage.bsid TO analyst;
-- @connection analyst analyst
SELECT name, hfo_key, source, expressions FROM hfo.mappings;
-- | name  | hfo_key       | source | expressions                    |
-- | other | NEWERP-AR-INV | bsid   | AMOUNT = wrbtr, ENTITY = bukrs |
SELECT table_name, column_name, source_table, source_column FROM hfo.lineage WHERE database_name <> 'hfo';
-- | table_name | column_name | source_table | source_column |
-- | billed     | cust_name   | ar_inv       | cust_name     |
-- | billed     | currency    | ar_inv       | currency      |
-- | billed     | due_date    | ar_inv       | due_date      |
-- | billed     | yr          | ar_inv       | inv_date      |
-- | billed     | mean        | bsid         | wrbtr         |
-- | billed     | n           | bsid         | NULL          |
SELECT source_system, dataset FROM hfo.dataset_coverage;
-- | source_system | dataset |
-- | DW            | AR-INV  |
-- | NEWERP        | AR-INV  |
