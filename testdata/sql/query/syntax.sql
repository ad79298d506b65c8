-- answers: mysql
SELECT 5--1, 1 - -1, 2 * 3 + 4, 2 + 3 * 4, 7 DIV 2, 7 MOD 2, 1 = 1 = 1, NOT 1 = 2, !0 + 1, 1 | 2 & 3, 1 << 2 + 1, -2 ^ 1 > 0;
-- | 5--1 | 1 - -1 | 2 * 3 + 4 | 2 + 3 * 4 | 7 DIV 2 | 7 MOD 2 | 1 = 1 = 1 | NOT 1 = 2 | !0 + 1 | 1 \| 2 & 3 | 1 << 2 + 1 | -2 ^ 1 > 0 |
-- | 6    | 2      | 10        | 14        | 3       | 1       | 1         | 1         | 2      | 3          | 8          | 1          |
SELECT 1 OR 0 AND 0, 1 XOR 1 OR 1, 2 BETWEEN 1 AND 3 AND 1, NULL IS NULL IS TRUE, 1 IS NOT UNKNOWN, 3 NOT IN (1, 2), 0 || 1, 1 && 0;
-- | 1 OR 0 AND 0 | 1 XOR 1 OR 1 | 2 BETWEEN 1 AND 3 AND 1 | NULL IS NULL IS TRUE | 1 IS NOT UNKNOWN | 3 NOT IN (1, 2) | 0 \|\| 1 | 1 && 0 |
-- | 1            | 1            | 1                       | 1                    | 1                | 1               | 1        | 0      |
SELECT 'it''s', "say \"hi\"", 'a' 'b', 'tab\there' AS t, 'a\%b' AS p, _utf8mb4'x', N'n', x'4142', 0x43 + 0, b'1000001', 1e3, .5, 1., TRUE, null;
-- | it's | say "hi" | a  | t         | p     | x | n | x'4142' | 0x43 + 0 | b'1000001' | 1e3  | .5  | 1. | TRUE | NULL |
-- | it's | say "hi" | ab | tab\there | a\\%b | x | n | AB      | 67       | A          | 1000 | 0.5 | 1  | 1    | NULL |
SELECT 1 AS `a``b`, 2 'text', 3 größe, 4 AS 1st, (5), +6;
-- | a`b | text | größe | 1st | 5 | 6 |
-- | 1   | 2    | 3     | 4   | 5 | 6 |
SELECT 1 /* gone */ + /*!80000 1 + */ /*!99999 100 + */ 1 AS v;
-- | v |
-- | 3 |
SELECT DATE '2024-02-29' + INTERVAL 1 YEAR AS a, INTERVAL (1) DAY + DATE '2024-02-29' AS b, INTERVAL(3, 1, 2, 5) AS c, {d '2024-01-02'} AS d, {fn UCASE('a')} AS e;
-- | a          | b          | c | d          | e |
-- | 2025-02-28 | 2024-03-01 | 2 | 2024-01-02 | A |
SELECT TRIM(LEADING 'x' FROM 'xxax') AS a, TRIM(BOTH FROM ' a ') AS b, TRIM('x' FROM 'xax') AS c, SUBSTRING('abcdef' FROM 2 FOR 3) AS d, POSITION('c' IN 'abc') AS e, CHAR(72, 105 USING utf8mb4) AS f;
-- | a  | b | c | d   | e | f  |
-- | ax | a | a | bcd | 3 | Hi |
SELECT CASE 2 WHEN 1 THEN 'a' WHEN 2 THEN 'b' END AS a, CASE WHEN 0 THEN 1 ELSE 2 END AS b, CONVERT('1.25', DECIMAL(3,1)) AS c, 'a_' LIKE 'a|_' ESCAPE '|' AS d, BINARY 'a' = 'A' AS e;
-- | a | b | c   | d | e |
-- | b | 2 | 1.3 | 1 | 0 |
SELECT t.select, `t`.`1e3` FROM (SELECT 1 AS `select`, 2 AS `1e3`) t;
-- | select | 1e3 |
-- | 1      | 2   |
SET sql_mode = 'ANSI_QUOTES,PIPES_AS_CONCAT';
SELECT "v" || 'b' AS v FROM (SELECT 'a' AS v) t;
-- | v  |
-- | ab |
SET sql_mode = DEFAULT;
SELECT DATE '2024-02-30';
-- error: 1525
SELECT 1 +;
-- error: 1064
SELECT * FROM select;
-- error: 1064
SELECT *;
-- error: 1096
SELECT no_such_function(1);
-- error: 1305
SELECT * FROM JSON_TABLE('[{"a": 1.5, "b": [1, 2], "s": "x\\ty"}, {"a": "no", "b": []}, {"s": null}]', '$[*]' COLUMNS (n FOR ORDINALITY, a DECIMAL(4,2) PATH '$.a' DEFAULT '9' ON EMPTY, s VARCHAR(5) PATH '$.s', has INT EXISTS PATH '$.b', j JSON PATH '$.b', NESTED PATH '$.b[*]' COLUMNS (b INT PATH '$'))) j;
-- | n | a    | s    | has | j      | b    |
-- | 1 | 1.50 | x\ty | 1   | [1, 2] | 1    |
-- | 1 | 1.50 | x\ty | 1   | [1, 2] | 2    |
-- | 2 | NULL | NULL | 1   | []     | NULL |
-- | 3 | 9.00 | NULL | 0   | NULL   | NULL |
SELECT d.n, v FROM (SELECT 1 AS n, '[1, 2]' AS doc UNION SELECT 2, '[]' UNION SELECT 3, NULL) d LEFT JOIN JSON_TABLE(d.doc, '$[*]' COLUMNS (v INT PATH '$')) j ON TRUE;
-- | n | v    |
-- | 1 | 1    |
-- | 1 | 2    |
-- | 2 | NULL |
-- | 3 | NULL |
SELECT * FROM JSON_TABLE('[{}]', '$[*]' COLUMNS (a INT PATH '$.a' ERROR ON EMPTY)) j;
-- error: 3665
