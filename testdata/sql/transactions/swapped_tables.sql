-- answers: worked out from the rows below. MySQL makes the RENAME wait, so it never shows the other table either.
CREATE TABLE live (amount INT);
CREATE TABLE staged (amount INT);
INSERT INTO live VALUES (1);
-- affected: 1
INSERT INTO staged VALUES (2);
-- affected: 1
BEGIN;
SELECT amount FROM live;
-- | amount |
-- | 1      |
-- @connection other
RENAME TABLE live TO retired, staged TO live;
-- @connection main
SELECT amount FROM live;
-- error: 1412
SELECT amount FROM retired;
-- | amount |
-- | 1      |
COMMIT;
SELECT amount FROM live;
-- | amount |
-- | 2      |
