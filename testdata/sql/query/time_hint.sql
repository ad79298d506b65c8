-- answers: MySQL's manual on the hint MAX_EXECUTION_TIME
SELECT /*+ MAX_EXECUTION_TIME(20) */ SLEEP(5) FROM (SELECT 1 UNION ALL SELECT 2) AS t;
-- error: 3024
WITH t AS (SELECT 1 UNION ALL SELECT 2) SELECT /*+ BKA(t) max_execution_time( 20 ) */ SLEEP(5) FROM t;
-- error: 3024
SELECT /* MAX_EXECUTION_TIME(1) */ SLEEP(0.02) AS slept FROM (SELECT /*+ MAX_EXECUTION_TIME(1) */ 1) AS t;
-- | slept |
-- | 0     |
