-- answers: worked out from the files and options below
-- Rows that break a constraint are set aside, each with its own reason.
CREATE TABLE t (id INT PRIMARY KEY, code VARCHAR(4) UNIQUE, size INT CHECK (size < 100), tiny TINYINT AS (size * 2));
-- @write a.csv
-- > id,code,size
-- > 1,a,10
-- > 2,A,20
-- > 3,c,-100
-- > 1,a,11
-- > 4,d,40
CREATE SOURCE drops INTO t FROM FILES WITH (path='a.csv');
-- @retry
SELECT id, size, tiny FROM t;
-- | id | size | tiny |
-- | 1  | 11   | 22   |
-- | 4  | 40   | 80   |
SELECT place, record, REGEXP_SUBSTR(reason, 'Duplicate|out of range') AS reason FROM bourse.rejects;
-- | place   | record   | reason       |
-- | a.csv:3 | 2,A,20   | Duplicate    |
-- | a.csv:4 | 3,c,-100 | out of range |
DROP SOURCE drops;

-- So is a row that a view cannot compute.
CREATE TABLE big (n BIGINT);
CREATE MATERIALIZED VIEW squares AS SELECT n * n AS square FROM big;
-- @write b.csv
-- > n
-- > 2
-- > 4000000000
-- > 3
CREATE SOURCE bigs INTO big FROM FILES WITH (path='b.csv');
-- @retry
SELECT SUM(square) AS total FROM squares;
-- | total |
-- | 13    |
SELECT place FROM bourse.rejects WHERE source = 'bigs';
-- | place   |
-- | b.csv:3 |
ALTER SOURCE bigs WITH (active='Mon-Fry');
-- error: 1210 Mon-Fry
DROP SOURCE bigs;

-- An instant stays the same whatever the server's time zone.
SET GLOBAL time_zone = '+08:00';
CREATE TABLE stamps (at TIMESTAMP PRIMARY KEY, n INT);
-- @write c.csv
-- > at,n
-- > 2024-01-01T00:00:00Z,1
-- > 2024-01-01T08:00:00+08:00,2
CREATE SOURCE stamped INTO stamps FROM FILES WITH (path='c.csv');
-- @retry
SELECT UNIX_TIMESTAMP(at) AS at, n FROM stamps;
-- | at         | n |
-- | 1704067200 | 2 |
DROP SOURCE stamped;

-- Secrets. The source is restored as a dump has it, so it is paused and connects to nothing.
CREATE TABLE fx (n INT PRIMARY KEY)
  SECONDARY_ENGINE_ATTRIBUTE='{"bourse":{"sources":[{"name":"rates","kind":"http","options":{"url":"http://<secret>@127.0.0.1/fx.csv"}}]}}';
ALTER SOURCE rates WITH (url='http://ann:sesame@127.0.0.1/fx.csv?key=sesame', token='sesame');
SHOW CREATE SOURCE rates;
-- | Source | Create Source |
-- | rates  | CREATE SOURCE `rates` INTO `fx` FROM HTTP WITH (token='<secret>', url='http://<secret>@127.0.0.1/fx.csv?key=<secret>') |
SELECT state FROM bourse.sources;
-- | state  |
-- | paused |
ALTER SOURCE rates WITH (token 'sesame');
-- error: 1064 (token …
SELECT COUNT(*) AS n FROM bourse.queries WHERE text LIKE CONCAT('%ses', 'ame%');
-- | n |
-- | 0 |
CREATE SOURCE again INTO fx FROM HTTP WITH (url='http://127.0.0.1/', token='<secret>');
-- error: 1210 real value

CREATE USER clerk;
GRANT EVENT, SELECT, REFERENCES, INSERT ON script_source_rules.* TO clerk;
-- @connection clerk clerk
USE script_source_rules;
ALTER SOURCE rates WITH (every='1h');
-- error: 1210 another account's secret
ALTER SOURCE rates WITH (url='http://127.0.0.1/', token='');
-- error: 1227 FILE
CREATE SINK leak FROM fx INTO WEBHOOK WITH (url='http://127.0.0.1/');
-- error: 1227 FILE
-- @connection main
GRANT FILE ON *.* TO clerk;
-- @connection clerk
ALTER SOURCE rates WITH (url='http://127.0.0.1/', token='');
-- error: 1142 UPDATE
-- @connection main
GRANT UPDATE ON script_source_rules.fx TO clerk;
-- @connection clerk
ALTER SOURCE rates WITH (url='http://127.0.0.1/', token='');
DROP SOURCE rates;

-- @connection main
CREATE TABLE quiet (n INT);
CREATE SINK hook FROM quiet INTO WEBHOOK WITH (url='http://127.0.0.1/', token='sesame');
-- @connection clerk
ALTER SINK hook WITH (url='http://127.0.0.1/mine');
-- error: 1210 another account's secret
DROP SINK hook;
