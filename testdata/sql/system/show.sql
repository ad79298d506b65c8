-- answers: mysql
CREATE TABLE trades (
  id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY,
  ticker VARCHAR(8) NOT NULL COMMENT 'the listing''s symbol',
  venue CHAR(4) COLLATE utf8mb4_bin DEFAULT 'XNYS',
  side ENUM('buy', 'sell') NOT NULL DEFAULT 'buy',
  price DECIMAL(12,4) DEFAULT 0,
  size INT,
  settled TINYINT(1),
  ratio DOUBLE,
  day DATE,
  ts DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  note TEXT,
  raw VARBINARY(16),
  extra JSON,
  UNIQUE KEY one_trade (ticker, ts),
  KEY by_day (day)
) COMMENT 'executions';
CREATE TABLE `odd ``name` (a INT, b INT, PRIMARY KEY (b, a));
CREATE VIEW totals AS SELECT ticker, SUM(price) AS total FROM trades GROUP BY ticker;
CREATE TEMPORARY TABLE scratch (n INT NOT NULL);

SHOW DATABASES LIKE 'script\_show';
-- | Database (script\\_show) |
-- | script_show              |
SHOW CREATE DATABASE script_show;
-- | Database    | Create Database |
-- | script_show | CREATE DATABASE `script_show` /*!40100 DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci */ /*!80016 DEFAULT ENCRYPTION='N' */ |
SHOW TABLES;
-- | Tables_in_script_show |
-- | odd `name             |
-- | totals                |
-- | trades                |
SHOW FULL TABLES FROM script_show LIKE 't%';
-- | Tables_in_script_show (t%) | Table_type |
-- | totals                     | VIEW       |
-- | trades                     | BASE TABLE |
SHOW FULL TABLES WHERE Table_type = 'VIEW';
-- | Tables_in_script_show | Table_type |
-- | totals                | VIEW       |
SHOW TABLES FROM script_show_absent;
-- error: 1049
DESCRIBE trades;
-- | Field   | Type               | Null | Key | Default              | Extra             |
-- | id      | bigint unsigned    | NO   | PRI | NULL                 | auto_increment    |
-- | ticker  | varchar(8)         | NO   | MUL | NULL                 |                   |
-- | venue   | char(4)            | YES  |     | XNYS                 |                   |
-- | side    | enum('buy','sell') | NO   |     | buy                  |                   |
-- | price   | decimal(12,4)      | YES  |     | 0.0000               |                   |
-- | size    | int                | YES  |     | NULL                 |                   |
-- | settled | tinyint(1)         | YES  |     | NULL                 |                   |
-- | ratio   | double             | YES  |     | NULL                 |                   |
-- | day     | date               | YES  | MUL | NULL                 |                   |
-- | ts      | datetime(3)        | NO   |     | CURRENT_TIMESTAMP(3) | DEFAULT_GENERATED |
-- | note    | text               | YES  |     | NULL                 |                   |
-- | raw     | varbinary(16)      | YES  |     | NULL                 |                   |
-- | extra   | json               | YES  |     | NULL                 |                   |
DESCRIBE totals;
-- | Field  | Type          | Null | Key | Default | Extra |
-- | ticker | varchar(8)    | NO   |     | NULL    |       |
-- | total  | decimal(34,4) | YES  |     | NULL    |       |
DESCRIBE absent;
-- error: 1146
SHOW FULL COLUMNS FROM trades LIKE 't%';
-- | Field  | Type        | Collation          | Null | Key | Default              | Extra             | Privileges                      | Comment              |
-- | ticker | varchar(8)  | utf8mb4_0900_ai_ci | NO   | MUL | NULL                 |                   | select,insert,update,references | the listing's symbol |
-- | ts     | datetime(3) | NULL               | NO   |     | CURRENT_TIMESTAMP(3) | DEFAULT_GENERATED | select,insert,update,references |                      |
SHOW COLUMNS FROM trades WHERE `Key` <> '';
-- | Field  | Type            | Null | Key | Default | Extra          |
-- | id     | bigint unsigned | NO   | PRI | NULL    | auto_increment |
-- | ticker | varchar(8)      | NO   | MUL | NULL    |                |
-- | day    | date            | YES  | MUL | NULL    |                |
SHOW INDEX FROM `odd ``name`;
-- | Table     | Non_unique | Key_name | Seq_in_index | Column_name | Collation | Cardinality | Sub_part | Packed | Null | Index_type | Comment | Index_comment | Visible | Expression |
-- | odd `name | 0          | PRIMARY  | 1            | b           | A         | 0           | NULL     | NULL   |      | BTREE      |         |               | YES     | NULL       |
-- | odd `name | 0          | PRIMARY  | 2            | a           | A         | 0           | NULL     | NULL   |      | BTREE      |         |               | YES     | NULL       |
SHOW CREATE TABLE trades;
-- | Table  | Create Table |
-- | trades | CREATE TABLE `trades` (\n  `id` bigint unsigned NOT NULL AUTO_INCREMENT,\n  `ticker` varchar(8) NOT NULL COMMENT 'the listing''s symbol',\n  `venue` char(4) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT 'XNYS',\n  `side` enum('buy','sell') NOT NULL DEFAULT 'buy',\n  `price` decimal(12,4) DEFAULT '0.0000',\n  `size` int DEFAULT NULL,\n  `settled` tinyint(1) DEFAULT NULL,\n  `ratio` double DEFAULT NULL,\n  `day` date DEFAULT NULL,\n  `ts` datetime(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),\n  `note` text,\n  `raw` varbinary(16) DEFAULT NULL,\n  `extra` json DEFAULT NULL,\n  PRIMARY KEY (`id`),\n  UNIQUE KEY `one_trade` (`ticker`,`ts`),\n  KEY `by_day` (`day`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='executions' |
SHOW CREATE TABLE `odd ``name`;
-- | Table     | Create Table |
-- | odd `name | CREATE TABLE `odd ``name` (\n  `a` int NOT NULL,\n  `b` int NOT NULL,\n  PRIMARY KEY (`b`,`a`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SHOW CREATE TABLE scratch;
-- | Table   | Create Table |
-- | scratch | CREATE TEMPORARY TABLE `scratch` (\n  `n` int NOT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SHOW CREATE VIEW trades;
-- error: 1347
SHOW CHARACTER SET LIKE 'utf8mb4';
-- | Charset | Description   | Default collation  | Maxlen |
-- | utf8mb4 | UTF-8 Unicode | utf8mb4_0900_ai_ci | 4      |
SHOW COLLATION LIKE 'utf8mb4_0900_ai_ci';
-- | Collation          | Charset | Id  | Default | Compiled | Sortlen | Pad_attribute |
-- | utf8mb4_0900_ai_ci | utf8mb4 | 255 | Yes     | Yes      | 0       | NO PAD        |
SHOW TRIGGERS;
-- | Trigger | Event | Table | Statement | Timing | Created | sql_mode | Definer | character_set_client | collation_connection | Database Collation |
SHOW PROCEDURE STATUS WHERE Db = 'script_show';
-- | Db | Name | Type | Language | Definer | Modified | Created | Security_type | Comment | character_set_client | collation_connection | Database Collation |
SHOW NOTHING;
-- error: 1064

SELECT table_name, table_type, table_comment FROM information_schema.tables WHERE table_schema = DATABASE();
-- | TABLE_NAME | TABLE_TYPE | TABLE_COMMENT |
-- | odd `name  | BASE TABLE |               |
-- | totals     | VIEW       | VIEW          |
-- | trades     | BASE TABLE | executions    |
SELECT column_name, ordinal_position, data_type, column_type, is_nullable, column_default, character_maximum_length,
  numeric_precision, numeric_scale, datetime_precision, collation_name, column_key, extra
FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'trades' ORDER BY ordinal_position;
-- | COLUMN_NAME | ORDINAL_POSITION | DATA_TYPE | COLUMN_TYPE        | IS_NULLABLE | COLUMN_DEFAULT       | CHARACTER_MAXIMUM_LENGTH | NUMERIC_PRECISION | NUMERIC_SCALE | DATETIME_PRECISION | COLLATION_NAME     | COLUMN_KEY | EXTRA             |
-- | id          | 1                | bigint    | bigint unsigned    | NO          | NULL                 | NULL                     | 20                | 0             | NULL               | NULL               | PRI        | auto_increment    |
-- | ticker      | 2                | varchar   | varchar(8)         | NO          | NULL                 | 8                        | NULL              | NULL          | NULL               | utf8mb4_0900_ai_ci | MUL        |                   |
-- | venue       | 3                | char      | char(4)            | YES         | XNYS                 | 4                        | NULL              | NULL          | NULL               | utf8mb4_bin        |            |                   |
-- | side        | 4                | enum      | enum('buy','sell') | NO          | buy                  | 4                        | NULL              | NULL          | NULL               | utf8mb4_0900_ai_ci |            |                   |
-- | price       | 5                | decimal   | decimal(12,4)      | YES         | 0.0000               | NULL                     | 12                | 4             | NULL               | NULL               |            |                   |
-- | size        | 6                | int       | int                | YES         | NULL                 | NULL                     | 10                | 0             | NULL               | NULL               |            |                   |
-- | settled     | 7                | tinyint   | tinyint(1)         | YES         | NULL                 | NULL                     | 3                 | 0             | NULL               | NULL               |            |                   |
-- | ratio       | 8                | double    | double             | YES         | NULL                 | NULL                     | 22                | NULL          | NULL               | NULL               |            |                   |
-- | day         | 9                | date      | date               | YES         | NULL                 | NULL                     | NULL              | NULL          | NULL               | NULL               | MUL        |                   |
-- | ts          | 10               | datetime  | datetime(3)        | NO          | CURRENT_TIMESTAMP(3) | NULL                     | NULL              | NULL          | 3                  | NULL               |            | DEFAULT_GENERATED |
-- | note        | 11               | text      | text               | YES         | NULL                 | 65535                    | NULL              | NULL          | NULL               | utf8mb4_0900_ai_ci |            |                   |
-- | raw         | 12               | varbinary | varbinary(16)      | YES         | NULL                 | 16                       | NULL              | NULL          | NULL               | NULL               |            |                   |
-- | extra       | 13               | json      | json               | YES         | NULL                 | NULL                     | NULL              | NULL          | NULL               | NULL               |            |                   |
SELECT table_name, index_name, non_unique, seq_in_index, column_name FROM information_schema.statistics
WHERE table_schema = DATABASE();
-- | TABLE_NAME | INDEX_NAME | NON_UNIQUE | SEQ_IN_INDEX | COLUMN_NAME |
-- | trades     | PRIMARY    | 0          | 1            | id          |
-- | trades     | one_trade  | 0          | 1            | ticker      |
-- | trades     | one_trade  | 0          | 2            | ts          |
-- | trades     | by_day     | 1          | 1            | day         |
-- | odd `name  | PRIMARY    | 0          | 1            | b           |
-- | odd `name  | PRIMARY    | 0          | 2            | a           |
SELECT c.table_name, c.constraint_type, k.column_name, k.ordinal_position
FROM information_schema.table_constraints AS c
JOIN information_schema.key_column_usage AS k USING (constraint_schema, constraint_name, table_name)
WHERE c.table_schema = DATABASE();
-- | TABLE_NAME | CONSTRAINT_TYPE | COLUMN_NAME | ORDINAL_POSITION |
-- | odd `name  | PRIMARY KEY     | b           | 1                |
-- | odd `name  | PRIMARY KEY     | a           | 2                |
-- | trades     | UNIQUE          | ticker      | 1                |
-- | trades     | UNIQUE          | ts          | 2                |
-- | trades     | PRIMARY KEY     | id          | 1                |
SELECT table_name, security_type FROM INFORMATION_SCHEMA.VIEWS WHERE table_schema = DATABASE();
-- | TABLE_NAME | SECURITY_TYPE |
-- | totals     | DEFINER       |
SELECT default_character_set_name, default_collation_name FROM information_schema.schemata WHERE schema_name = DATABASE();
-- | DEFAULT_CHARACTER_SET_NAME | DEFAULT_COLLATION_NAME |
-- | utf8mb4                    | utf8mb4_0900_ai_ci     |
SELECT COUNT(*) FROM information_schema.routines WHERE routine_schema = DATABASE();
-- | COUNT(*) |
-- | 0        |
SELECT user, db FROM information_schema.processlist WHERE id = CONNECTION_ID();
-- | user | db          |
-- | root | script_show |
SELECT * FROM information_schema.absent;
-- error: 1109
DELETE FROM information_schema.tables;
-- error: 1044
CREATE TABLE information_schema.mine (id INT);
-- error: 1044

-- @restart
INSERT INTO trades (ticker) VALUES ('IBM'), ('GE');
-- affected: 2
SHOW CREATE TABLE trades;
-- | Table  | Create Table |
-- | trades | CREATE TABLE `trades` (\n  `id` bigint unsigned NOT NULL AUTO_INCREMENT,\n  `ticker` varchar(8) NOT NULL COMMENT 'the listing''s symbol',\n  `venue` char(4) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT 'XNYS',\n  `side` enum('buy','sell') NOT NULL DEFAULT 'buy',\n  `price` decimal(12,4) DEFAULT '0.0000',\n  `size` int DEFAULT NULL,\n  `settled` tinyint(1) DEFAULT NULL,\n  `ratio` double DEFAULT NULL,\n  `day` date DEFAULT NULL,\n  `ts` datetime(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),\n  `note` text,\n  `raw` varbinary(16) DEFAULT NULL,\n  `extra` json DEFAULT NULL,\n  PRIMARY KEY (`id`),\n  UNIQUE KEY `one_trade` (`ticker`,`ts`),\n  KEY `by_day` (`day`)\n) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='executions' |
USE information_schema;
SELECT COUNT(*) FROM columns WHERE table_schema = 'script_show';
-- | COUNT(*) |
-- | 17       |
