-- answers: worked out from the statements
CREATE TABLE t (n INT PRIMARY KEY, who VARCHAR(40));
CREATE MATERIALIZED VIEW total REFRESH EVERY '1h' AS SELECT COUNT(*) AS n FROM t;
CREATE MATERIALIZED VIEW failures AS SELECT name, error FROM bourse.event_runs WHERE status = 'failed';
CREATE USER ann;
GRANT EVENT, INSERT ON script_event_runs.* TO ann;
CREATE USER bob;
GRANT SELECT ON script_event_runs.* TO bob;
GRANT SELECT ON bourse.* TO ann, bob;

-- An event runs as its definer, and goes when it has run its course.
-- @connection ann ann
USE script_event_runs;
CREATE EVENT once ON SCHEDULE AT NOW() DO INSERT INTO t VALUES (1, CURRENT_USER());
CREATE EVENT denied ON SCHEDULE AT NOW() ON COMPLETION PRESERVE DO DELETE FROM t;
CREATE DEFINER = root@localhost EVENT borrowed ON SCHEDULE AT NOW() DO DELETE FROM t;
-- error: 1227
CREATE EVENT secret ON SCHEDULE EVERY 1 DAY DO ALTER USER ann IDENTIFIED BY 'x';
-- error: 1235 passwords
-- @retry
SELECT name, last_status, next_run_at FROM bourse.events;
-- | name   | last_status | next_run_at |
-- | denied | failed      | NULL        |
-- @connection bob bob
USE script_event_runs;
SELECT * FROM t;
-- | n | who   |
-- | 1 | ann@% |
DROP EVENT denied;
-- error: 1044
SHOW EVENTS;
-- error: 1044
SELECT (SELECT COUNT(*) FROM information_schema.EVENTS) + (SELECT COUNT(*) FROM bourse.events) + (SELECT COUNT(*) FROM bourse.event_runs) AS seen;
-- | seen |
-- | 0    |

-- A failed CHECK fails the run, and the statements after it still run.
-- @connection main
DELIMITER //
CREATE EVENT reconcile ON SCHEDULE EVERY 1 DAY DO BEGIN CHECK TABLE total; REFRESH MATERIALIZED VIEW total; END//
DELIMITER ;
-- @retry
SELECT error FROM failures WHERE name = 'reconcile';
-- | error                                                                                  |
-- | script_event_runs.total: Rows that differ from a recomputation: 2. REFRESH repairs them |
SELECT * FROM total;
-- | n |
-- | 1 |

CREATE TABLE beats (at DATETIME);
CREATE EVENT beat ON SCHEDULE EVERY '1s' DO INSERT INTO beats VALUES (NOW());
-- @restart
DELETE FROM beats;
-- @retry
SELECT COUNT(*) > 0 AS beating FROM beats;
-- | beating |
-- | 1       |
SELECT COUNT(*) AS runs FROM bourse.event_runs WHERE name = 'reconcile';
-- | runs |
-- | 1    |
SELECT TIMESTAMPDIFF(HOUR, last_run_at, next_run_at + INTERVAL 1 MINUTE) AS hours FROM bourse.events WHERE name = 'reconcile';
-- | hours |
-- | 24    |
DROP DATABASE script_event_runs;
SELECT COUNT(*) AS events FROM information_schema.EVENTS;
-- | events |
-- | 0      |
