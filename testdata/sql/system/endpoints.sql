-- answers: worked out from the statements
CREATE DATABASE bank;
USE bank;
CREATE TABLE flows (account VARCHAR(9), day DATE, amount DECIMAL(9,2));
CREATE ENDPOINT statement COMMENT 'One account' AS
  SELECT day, amount * :rate AS amount FROM flows WHERE account = :account AND day BETWEEN :since AND :until LIMIT :n;
CREATE ENDPOINT statement AS SELECT 1;
-- error: 1050
CREATE ENDPOINT IF NOT EXISTS statement AS SELECT 1;
CREATE ENDPOINT bad AS DELETE FROM flows;
-- error: 1792
CREATE ENDPOINT bad AS SELECT * FROM flows FOR UPDATE;
-- error: 1792
CREATE ENDPOINT bad AS SELECT * FROM flows WHERE account = ?;
-- error: 1351
CREATE ENDPOINT bad AS SELECT nothing FROM flows WHERE account = :a;
-- error: 1054
CREATE ENDPOINT total AS SELECT 1;
CREATE USER app, other;
GRANT EXECUTE ON ENDPOINT total TO app;
GRANT SELECT ON bank.statement TO app;
GRANT EXECUTE ON ENDPOINT bank.nothing TO app;
-- error: 1305
CREATE OR REPLACE ENDPOINT total AS SELECT SUM(amount) FROM flows WHERE account IN (:a, ':b');
CREATE TOKEN wide FOR app EXPIRES AT '2999-01-01';
-- | Token | Name | User | Host | Endpoint | Created | Expires             |
-- | <any> | wide | app  | %    | NULL     | <any>   | 2999-01-01 00:00:00 |
CREATE TOKEN narrow FOR USER app ON ENDPOINT total EXPIRES IN 30 DAY;
-- | Token | Name   | User | Host | Endpoint   | Created | Expires |
-- | <any> | narrow | app  | %    | bank.total | <any>   | <any>   |
CREATE TOKEN wide FOR app;
-- error: 1050
CREATE TOKEN late EXPIRES '2001-01-01';
-- error: 1210
-- @restart
SHOW CREATE ENDPOINT bank.total;
-- | Endpoint | Create Endpoint |
-- | total    | CREATE ENDPOINT `bank`.`total` AS SELECT SUM(amount) FROM flows WHERE account IN (:a, ':b') |
SELECT name, action FROM bourse.schema_changes WHERE kind = 'endpoint';
-- | name      | action |
-- | statement | create |
-- | total     | create |
-- | total     | alter  |
-- @connection other other
SELECT COUNT(*) FROM bourse.endpoints;
-- | COUNT(*) |
-- | 0        |
CREATE TOKEN t FOR app;
-- error: 1227
DROP TOKEN wide;
-- error: 1305
SHOW TOKENS;
-- | Name | User | Host | Endpoint | Created | Expires |
-- @connection app app
SHOW ENDPOINTS;
-- | Name      | Db   | Path                             | Parameters                                                  | Definer        | Comment     |
-- | statement | bank | /api/v1/endpoints/bank/statement | rate number, account text, since date, until date, n number | root@localhost | One account |
-- | total     | bank | /api/v1/endpoints/bank/total     | a text                                                      | root@localhost |             |
SELECT name, definition FROM bourse.endpoints;
-- | name      | definition |
-- | statement | NULL       |
-- | total     | NULL       |
SHOW CREATE ENDPOINT bank.total;
-- error: 1044
DROP ENDPOINT bank.total;
-- error: 1044
GRANT EXECUTE ON ENDPOINT bank.total TO other;
-- error: 1044
-- @connection main
DROP ENDPOINT bank.total;
DROP ENDPOINT bank.total;
-- error: 1305
DROP ENDPOINT IF EXISTS bank.total;
CREATE ENDPOINT bank.total AS SELECT * FROM flows;
-- error: 1146
SHOW GRANTS FOR app;
-- | Grants for app@%                                          |
-- | GRANT USAGE ON *.* TO `app`@`%`                           |
-- | GRANT EXECUTE ON ENDPOINT `bank`.`statement` TO `app`@`%` |
SHOW TOKENS;
-- | Name | User | Host | Endpoint | Created | Expires             |
-- | wide | app  | %    | NULL     | <any>   | 2999-01-01 00:00:00 |
DROP DATABASE bank;
SHOW GRANTS FOR app;
-- | Grants for app@%                |
-- | GRANT USAGE ON *.* TO `app`@`%` |
DROP USER app;
CREATE USER app;
SHOW TOKENS FOR app;
-- | Name | User | Host | Endpoint | Created | Expires |
