-- answers: worked out from the rows
CREATE TABLE prices (vendor CHAR(1), ticker CHAR(1), close INT, size BIGINT);
CREATE CROSSCHECK daily ON prices KEY ticker SOURCE vendor VALUE close WITH (sources = 'a,b', wait = '1d');
CREATE CROSSCHECK monthly ON prices KEY ticker SOURCE vendor VALUE close WITH (sources = 'a,b', wait = '1mo');
-- error: 1210 wait
INSERT INTO prices (vendor, ticker, close) VALUES ('a', 'X', 1), ('b', 'X', 1), ('a', 'Y', 1);
SELECT ticker, status FROM daily;
-- | ticker | status |
-- | X      | match  |
CREATE ALERT doubled AS SELECT size * 2 AS size FROM prices;
INSERT INTO prices (size) VALUES (9223372036854775807);
-- error: 1690 BIGINT value is out of range
CREATE TABLE wide (n DECIMAL(38,0));
INSERT INTO wide VALUES (99999999999999999999999999999999999999);
SELECT n + n FROM wide;
-- error: 1690 38 digits

-- The table stays empty, so nothing is posted.
CREATE TABLE quiet (a INT);
CREATE SINK hook FROM quiet INTO WEBHOOK WITH (url = 'http://127.0.0.1:1/hooks/aaaabbbbccccddddeeee1234?k=v', format = 'json');
SHOW CREATE SINK hook;
-- | Sink | Create Sink |
-- | hook | CREATE SINK `hook` FROM `quiet` INTO WEBHOOK WITH (format='json', url='http://127.0.0.1:1/hooks/<secret>?k=<secret>') |
ALTER SINK hook WITH (format = 'csv');
-- error: 1210 json
ALTER SINK hook WITH (headers = '{"X-Key": "a"}');
-- error: 1210 Name: value
