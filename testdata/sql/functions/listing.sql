-- answers: the declarations
CREATE USER function_reader;
-- @connection reader function_reader
SELECT name, arguments FROM bourse.functions WHERE name = 'xnpv';
-- | name | arguments          |
-- | xnpv | rate, amount, date |
SELECT COUNT(*) AS n FROM bourse.function_arguments WHERE function_name = 'xnpv';
-- | n |
-- | 3 |
SELECT name, kind, choices, is_positional FROM bourse.function_arguments
  WHERE function_name = 'mc_option_price' AND name IN ('spot', 'option_type', 'steps', 'greeks') ORDER BY position;
-- | name        | kind    | choices   | is_positional |
-- | spot        | number  | NULL      | 1             |
-- | option_type | text    | call, put | 0             |
-- | steps       | integer | NULL      | 0             |
-- | greeks      | boolean | NULL      | 0             |
DELETE FROM bourse.functions;
-- error: 1142
SELECT * FROM bourse.sources;
-- error: 1142
-- @connection main
DROP USER function_reader;
