-- answers: worked out from the rows below
CREATE TABLE bills (id INT PRIMARY KEY, total DECIMAL(9,2), po VARCHAR(9));
INSERT INTO bills VALUES (1, 10, 'p1'), (2, 20, 'p2');
CREATE MAPPING plain FROM bills TO 'SAP-AR-INV' (INVOICE_ID = id, AMOUNT = total);
CREATE CUBE totals FROM hfo.ar_inv DIMENSIONS (source_system) MEASURES (SUM(amount) AS total);
-- @write ours.yaml
-- > datasets:
-- >   - name: AR-INV
-- >     columns: [{name: PO, type: id}, {name: REGION, type: text}]
-- >   - name: FA-ASSET
-- >     columns: [{name: COST, type: money, fields: {odoo: [original_value]}}]
-- @write more.yaml
-- > datasets: [{name: FA-ASSET, columns: [{name: COST, synonyms: {fr: [coût]}}]}]
CREATE ALERT large AS SELECT * FROM hfo.ar_inv WHERE amount > 15;
SET @before = (SELECT COUNT(*) FROM hfo_changes('SAP')), @fired = (SELECT COUNT(*) FROM large);
CREATE ONTOLOGY ours FROM 'ours.yaml';
SELECT (SELECT COUNT(*) FROM hfo_changes('SAP')) - @before AS changes, (SELECT COUNT(*) FROM large) - @fired AS fired;
-- | changes | fired |
-- | 0       | 0     |
CREATE ONTOLOGY more FROM 'more.yaml';
CREATE MAPPING assets FROM bills TO 'ODOO-FA-ASSET' (COST = total);
CREATE MAPPING orders FROM bills TO 'ODOO-AR-INV' (AMOUNT = total, PO = po, REGION = 'north');
-- @restart
INSERT INTO bills VALUES (3, 30, 'p3');
SELECT (SELECT SUM(cost) FROM hfo.fa_asset) AS cost, COUNT(*) AS n, MAX(po) AS po FROM hfo.ar_inv;
-- | cost    | n | po |
-- | 60.0000 | 6 | p3 |
SELECT synonym, language, source_system, ontology FROM hfo.synonyms WHERE dataset = 'FA-ASSET';
-- | synonym        | language | source_system | ontology |
-- | original_value | NULL     | ODOO          | ours     |
-- | coût           | fr       | NULL          | more     |

DROP ONTOLOGY ours;
-- error: 3730 of the ontology 'more'
DROP ONTOLOGY more;
DROP ONTOLOGY ours;
-- error: 3730 the mapping 'script_extensions.orders'
CREATE OR REPLACE MAPPING orders FROM bills TO 'ODOO-AR-INV' (AMOUNT = total, REGION = 'north');
CREATE CUBE by_po FROM hfo.ar_inv DIMENSIONS (po) MEASURES (COUNT(*) AS n);
-- @write ours.yaml
-- > datasets: [{name: AR-INV, columns: [{name: PO, type: integer}, {name: REGION, type: text}]}]
CREATE OR REPLACE ONTOLOGY ours FROM 'ours.yaml';
-- error: 3730 the cube 'script_extensions.by_po'
DROP CUBE by_po;
CREATE OR REPLACE ONTOLOGY ours FROM 'ours.yaml';
-- error: 3730 the mapping 'script_extensions.assets'
DROP MAPPING assets;
CREATE TABLE numbers AS SELECT source_system, amount, row_id FROM hfo.ar_inv;
CREATE OR REPLACE ONTOLOGY ours FROM 'ours.yaml';
SELECT * FROM hfo.fa_asset;
-- error: 1146
UPDATE bills SET total = 11 WHERE id = 1;
SELECT po, region FROM hfo.ar_inv WHERE amount = 11;
-- types: BIGINT | VARCHAR
-- | po   | region |
-- | NULL | NULL   |
-- | NULL | north  |
DROP MAPPING orders;
DROP ONTOLOGY ours;
SELECT region FROM hfo.ar_inv;
-- error: 1054
DELETE FROM bills WHERE id = 2;
INSERT INTO bills VALUES (4, 40, NULL);
-- @restart
SELECT i.amount, n.amount AS was FROM hfo.ar_inv i LEFT JOIN numbers n USING (row_id);
-- | amount  | was     |
-- | 11.0000 | 10.0000 |
-- | 30.0000 | 30.0000 |
-- | 40.0000 | NULL    |
SELECT * FROM totals;
-- | source_system | total   |
-- | SAP           | 81.0000 |

-- @write bad.yaml
-- > datasets: [{name: AR-INV, columns: [{name: AMOUNT, type: text}]}]
CREATE ONTOLOGY bad FROM 'bad.yaml';
-- error: 1210 column 'AMOUNT': it has the type money
-- @write bad.yaml
-- > datasets: [{name: MAPPING-COLUMNS, columns: [{name: X, type: text}]}]
CREATE ONTOLOGY bad FROM 'bad.yaml';
-- error: 1050 mapping_columns
SELECT name FROM hfo.ontologies;
-- | name |
-- | hfo  |
