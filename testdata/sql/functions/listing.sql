-- answers: the declarations
CREATE USER function_reader;
-- @connection reader function_reader
SELECT name, arguments FROM bourse.functions WHERE name = 'xnpv';
-- | name | arguments          |
-- | xnpv | rate, amount, date |
SELECT COUNT(*) AS n FROM bourse.function_arguments WHERE function_name = 'xnpv';
-- | n |
-- | 3 |
DELETE FROM bourse.functions;
-- error: 1142
SELECT * FROM bourse.sources;
-- error: 1142
-- @connection main
DROP USER function_reader;
