-- answers: worked out from the rows' formula
-- A large load is logged in pieces, on several threads. Its pairs still have no gaps, and follow the rows' order.
CREATE TABLE bills (piece INT PRIMARY KEY, montant DECIMAL(8,2));
CREATE MAPPING m FROM bills TO 'SI-AR-INV' (INVOICE_ID = piece, AMOUNT = montant);
CREATE TABLE numbers AS WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < 249) SELECT n FROM r;
INSERT INTO bills SELECT 250 * a.n + b.n + 1 AS piece, 250 * a.n + b.n + 1 FROM numbers a, numbers b ORDER BY piece;
SELECT COUNT(*) pairs, COUNT(DISTINCT seq) numbers, MAX(seq) last, SUM(CAST(value AS DECIMAL(12,4)) = (seq + 1) DIV 2) in_place FROM hfo_changes('SI-AR-INV');
-- | pairs  | numbers | last   | in_place |
-- | 125000 | 125000  | 125000 | 125000   |
