-- answers: worked out from the rows above. ${WEB} serves the files, and ${SELF} is this server
-- @write served.csv
-- > n
-- > 1
CREATE TABLE origin (id INT PRIMARY KEY);
INSERT INTO origin VALUES (10), (20);
CREATE TABLE polled (id INT);
CREATE SOURCE erp INTO polled FROM MYSQL WITH (dsn = 'root@tcp(${SELF})/script_polling', table = 'origin', cursor = 'id');
CREATE TABLE fetched (n INT PRIMARY KEY);
CREATE SOURCE vendor INTO fetched FROM HTTP WITH (url = '${WEB}/served.csv', format = 'csv', mode = 'mirror');
-- @retry
SELECT SUM(id) + (SELECT SUM(n) FROM fetched) AS total FROM polled;
-- | total |
-- | 31    |
ALTER SOURCE erp PAUSE;
ALTER SOURCE vendor PAUSE;

-- @restart
-- @write served.csv
-- > n
-- > 2
-- > 3
INSERT INTO origin VALUES (30);
ALTER SOURCE erp WITH (dsn = 'root@tcp(${SELF})/script_polling');
ALTER SOURCE vendor WITH (url = '${WEB}/served.csv');
ALTER SOURCE erp RESUME;
ALTER SOURCE vendor RESUME;
-- @retry
SELECT SUM(id) AS polled, (SELECT SUM(n) FROM fetched) AS fetched FROM polled;
-- | polled | fetched |
-- | 60     | 5       |
