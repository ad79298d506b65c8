-- What the clients are asked to describe, on Bourse and on MySQL.
CREATE DATABASE described CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci;
USE described;
CREATE TABLE kinds (
  id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY COMMENT 'the row''s number',
  flag BOOLEAN DEFAULT TRUE, tiny TINYINT, small SMALLINT UNSIGNED, medium MEDIUMINT, whole INT NOT NULL DEFAULT 7, big BIGINT,
  price DECIMAL(18,4) DEFAULT 1.5, units DECIMAL(9,0) UNSIGNED, single FLOAT, ratio DOUBLE, bits BIT(9), one_bit BIT,
  day DATE DEFAULT '2024-02-29', ts DATETIME(3), stamp TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP,
  clock TIME(6), yr YEAR,
  code CHAR(3) NOT NULL, name VARCHAR(40) DEFAULT 'it''s', exact VARCHAR(9) COLLATE utf8mb4_0900_bin,
  brief TINYTEXT, note TEXT, page MEDIUMTEXT, book LONGTEXT, digest BINARY(4), raw VARBINARY(9), scan BLOB, film LONGBLOB,
  side ENUM('buy','sell'), tags SET('a','bc'), doc JSON,
  doubled BIGINT GENERATED ALWAYS AS (`whole` * 2) STORED,
  UNIQUE KEY by_code (code, day), KEY by_name (name(5), ts DESC)
) COMMENT 'one of each';
CREATE TABLE ticks (ticker VARCHAR(8), ts DATETIME(3), price DECIMAL(12,4) NOT NULL, size INT, PRIMARY KEY (ticker, ts));
CREATE TABLE keyless (n INT);
CREATE VIEW totals AS SELECT ticker, SUM(price) AS total, COUNT(*) AS trades, MAX(ts) AS latest FROM ticks GROUP BY ticker;
CREATE VIEW prices AS SELECT ticker AS symbol, price FROM ticks;
