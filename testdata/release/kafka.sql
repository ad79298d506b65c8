-- answers: the test's topic holds 1, 2 and 3 before the restart, and 4 and 5 too after it
CREATE TABLE ticks (n INT);
CREATE SOURCE feed INTO ticks FROM KAFKA WITH (brokers = '${KAFKA}', topic = 'ticks', format = 'csv');
-- @retry
SELECT SUM(n) AS total FROM ticks;
-- | total |
-- | 6     |
ALTER SOURCE feed PAUSE;

-- @restart
ALTER SOURCE feed WITH (brokers = '${KAFKA}');
ALTER SOURCE feed RESUME;
-- @retry
SELECT COUNT(*) AS n, SUM(n) AS total FROM ticks;
-- | n | total |
-- | 5 | 15    |
