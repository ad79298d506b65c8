-- answers: mysql
DROP USER IF EXISTS acc_ann, acc_bob, acc_bea, acc_ann@localhost;
CREATE USER acc_ann IDENTIFIED BY 'first', acc_bob;
CREATE USER acc_ann;
-- error: 1396
CREATE USER IF NOT EXISTS acc_ann IDENTIFIED BY 'ignored';
-- @connection ann acc_ann ignored
-- error: 1045
-- @connection ann acc_ann
-- error: 1045
-- @connection bob acc_bob needless
-- error: 1045
-- @connection ann acc_ann first
SELECT CURRENT_USER(), SUBSTRING_INDEX(USER(), '@', 1) AS name, DATABASE();
-- | CURRENT_USER() | name    | DATABASE() |
-- | acc_ann@%      | acc_ann | NULL       |
SHOW GRANTS;
-- | Grants for acc_ann@%                |
-- | GRANT USAGE ON *.* TO `acc_ann`@`%` |
SHOW GRANTS FOR acc_bob;
-- error: 1142
CREATE USER acc_bea;
-- error: 1227
DROP USER acc_bob;
-- error: 1227
ALTER USER acc_bob IDENTIFIED BY 'taken';
-- error: 1227
SELECT COUNT(*) FROM mysql.user;
-- error: 1142
SET GLOBAL max_connections = 151;
-- error: 1227

-- Anyone may change their own password.
ALTER USER USER() IDENTIFIED BY 'second' REPLACE 'wrong';
-- error: 3891
SET PASSWORD = 'second';
-- @close ann
-- @connection ann acc_ann first
-- error: 1045
-- @connection ann acc_ann second
-- @close ann

-- A statement that fails for one account changes none.
CREATE USER acc_bea, acc_bob;
-- error: 1396
DROP USER acc_bob, acc_bea;
-- error: 1396
SELECT user, host, account_locked FROM mysql.user WHERE user LIKE 'acc\_%';
-- | user    | host | account_locked |
-- | acc_ann | %    | N              |
-- | acc_bob | %    | N              |

ALTER USER acc_ann ACCOUNT LOCK;
RENAME USER acc_bob TO acc_ann;
-- error: 1396
RENAME USER acc_bob TO acc_bea;
-- @restart
-- @connection ann acc_ann second
-- error: 3118
-- @connection bea acc_bea
-- @connection main
SHOW CREATE USER acc_bea;
-- | CREATE USER for acc_bea@% |
-- | CREATE USER `acc_bea`@`%` IDENTIFIED WITH 'caching_sha2_password' REQUIRE NONE PASSWORD EXPIRE DEFAULT ACCOUNT UNLOCK PASSWORD HISTORY DEFAULT PASSWORD REUSE INTERVAL DEFAULT PASSWORD REQUIRE CURRENT DEFAULT |
ALTER USER acc_ann ACCOUNT UNLOCK;
-- @connection ann acc_ann second
-- @close ann

-- The narrowest host wins.
CREATE USER acc_ann@localhost IDENTIFIED BY 'local';
-- @connection ann acc_ann second
-- error: 1045
-- @connection ann acc_ann local
SELECT CURRENT_USER();
-- | CURRENT_USER()    |
-- | acc_ann@localhost |
-- @connection main
ALTER USER acc_bea REQUIRE SSL;
-- @connection plain acc_bea
-- error: 1045

CREATE USER acc_name_that_is_longer_than_32_characters;
-- error: 1470
CREATE USER acc_odd IDENTIFIED WITH no_such_plugin;
-- error: 1524
CREATE USER acc_odd IDENTIFIED WITH caching_sha2_password AS 'no hash';
-- error: 1827
CREATE USER acc_odd IDENTIFIED;
-- error: 1064
ALTER USER acc_odd IDENTIFIED BY 'x';
-- error: 1396
SET PASSWORD FOR acc_odd = 'x';
-- error: 1133
DROP USER acc_ann, acc_bea, acc_ann@localhost;
FLUSH PRIVILEGES;
