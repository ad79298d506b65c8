-- answers: mysql
SELECT GET_LOCK('migrate', 0) AS once, GET_LOCK('MIGRATE', 0) AS twice, GET_LOCK('report', -1) AS other;
-- | once | twice | other |
-- | 1    | 1     | 1     |
SELECT IS_FREE_LOCK('migrate') AS free, IS_USED_LOCK('migrate') = CONNECTION_ID() AS mine, IS_USED_LOCK('unused') AS nobody;
-- | free | mine | nobody |
-- | 0    | 1    | NULL   |
ROLLBACK;
-- @connection second
SELECT GET_LOCK('migrate', 0) AS taken, RELEASE_LOCK('migrate') AS not_mine, RELEASE_LOCK('unused') AS missing;
-- | taken | not_mine | missing |
-- | 0     | 0        | NULL    |
-- @connection main
SELECT RELEASE_LOCK('migrate');
-- | RELEASE_LOCK('migrate') |
-- | 1                       |
SELECT IS_FREE_LOCK('migrate');
-- | IS_FREE_LOCK('migrate') |
-- | 0                       |
SELECT RELEASE_ALL_LOCKS();
-- | RELEASE_ALL_LOCKS() |
-- | 2                   |
-- @connection second
SELECT GET_LOCK('migrate', 0);
-- | GET_LOCK('migrate', 0) |
-- | 1                      |
-- @close second
-- @connection main
SELECT GET_LOCK('migrate', 60);
-- | GET_LOCK('migrate', 60) |
-- | 1                       |
SELECT GET_LOCK('', 0);
-- error: 3057
SELECT GET_LOCK(NULL, 0);
-- error: 3057
SELECT GET_LOCK(REPEAT('x', 65), 0);
-- error: 4163
SELECT GET_LOCK('migrate');
-- error: 1582
