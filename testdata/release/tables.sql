-- answers: worked out from the rows above
CREATE TABLE kinds (
  id INT AUTO_INCREMENT PRIMARY KEY, tiny TINYINT, huge BIGINT UNSIGNED, exact DECIMAL(38,10), rough DOUBLE, single FLOAT,
  name VARCHAR(20) NOT NULL DEFAULT 'none', code CHAR(3) COLLATE utf8mb4_bin, story TEXT, raw VARBINARY(4), bits BIT(5),
  day DATE, moment DATETIME(6), stamp TIMESTAMP(3), span TIME, yr YEAR, side ENUM('buy', 'sell'), flags SET('a', 'b'), doc JSON,
  twice INT AS (tiny * 2), UNIQUE KEY by_name (name), KEY by_day (day), CONSTRAINT small CHECK (tiny < 100)) COMMENT 'Every type';
SET time_zone = '+00:00';
INSERT INTO kinds VALUES (NULL, -128, 18446744073709551615, 1234567890123456789012345678.0123456789, 0.1, 1.5, 'Société', 'Eur', '账',
  X'00FF', 21, '2024-02-29', '2024-02-29 09:30:00.000001', '2024-02-29 23:59:59.999', '-100:00:01', 2024, 'sell', 'b,a', '{"k": [1]}', DEFAULT);
INSERT INTO kinds (name) VALUES ('second'), ('third');
DELETE FROM kinds WHERE id = 3;
CREATE VIEW names AS SELECT id, UPPER(name) AS name FROM kinds;
CREATE TABLE altered (a INT, b INT);
INSERT INTO altered VALUES (1, 2);
ALTER TABLE altered DROP COLUMN a, ADD COLUMN c VARCHAR(5) DEFAULT 'new';

-- @restart
SET time_zone = '+01:00';
SELECT tiny, huge, exact, rough, single, name, code, story, HEX(raw) AS raw, bits + 0 AS bits FROM kinds WHERE name = 'SOCIETE';
-- | tiny | huge                 | exact                                   | rough | single | name    | code | story | raw  | bits |
-- | -128 | 18446744073709551615 | 1234567890123456789012345678.0123456789 | 0.1   | 1.5    | Société | Eur  | 账    | 00FF | 21   |
SELECT day, moment, stamp, span, yr, side, flags, doc, twice, code = 'EUR' AS folds FROM kinds WHERE id = 1;
-- | day        | moment                     | stamp                   | span       | yr   | side | flags | doc        | twice | folds |
-- | 2024-02-29 | 2024-02-29 09:30:00.000001 | 2024-03-01 00:59:59.999 | -100:00:01 | 2024 | sell | a,b   | {"k": [1]} | -256  | 0     |
INSERT INTO kinds (tiny) VALUES (7);
SELECT * FROM names;
-- | id | name    |
-- | 1  | SOCIÉTÉ |
-- | 2  | SECOND  |
-- | 4  | NONE    |
INSERT INTO kinds (name) VALUES ('Second');
-- error: 1062
UPDATE kinds SET tiny = 100;
-- error: 3819
SELECT * FROM altered;
-- | b | c   |
-- | 2 | new |
