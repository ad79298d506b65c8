-- answers: worked out from the files below
CREATE TABLE t (id INT, size INT);
-- @write in/a.csv
-- > id,size
-- > 1,10
CREATE SOURCE drops INTO t FROM FILES WITH (path='in/*.csv');
-- @retry
SELECT COUNT(*) AS n FROM t;
-- | n |
-- | 1 |
CREATE SOURCE drops INTO t FROM FILES WITH (path='in/*.csv');
-- error: 1050
CREATE SOURCE IF NOT EXISTS drops INTO t FROM FILES WITH (path='in/*.csv');
CREATE SOURCE bad INTO nothing FROM FILES WITH (path='in/*.csv');
-- error: 1146
CREATE SOURCE bad INTO t FROM FILES WITH (path='a', path='b');
-- error: 1210
DROP TABLE t;
-- error: 3730 script_sources.drops
ALTER TABLE t DROP size;
-- error: 3730 script_sources.drops
ALTER SOURCE drops PAUSE;
ALTER TABLE t ADD note INT, RENAME TO fed;
ALTER SOURCE drops WITH (path='in/*');
-- @restart
SHOW CREATE SOURCE drops;
-- | Source | Create Source |
-- | drops  | CREATE SOURCE `drops` INTO `fed` FROM FILES WITH (path='in/*') |
-- @write in/b.csv
-- > id,size
-- > 2,20
ALTER SOURCE drops RESUME;
-- @retry
SELECT id, size FROM fed;
-- | id | size |
-- | 1  | 10   |
-- | 2  | 20   |

CREATE USER loader;
GRANT CREATE, SELECT ON script_sources.* TO loader;
-- @connection loader loader
USE script_sources;
DROP SOURCE drops;
-- error: 1227 FILE
CREATE SOURCE own INTO fed FROM FILES WITH (path='none/*.csv');
-- error: 1227 FILE
CREATE TABLE far (a INT PRIMARY KEY) ENGINE=HBASE CONNECTION='x';
-- error: 1227 FILE
-- @connection main
GRANT FILE ON *.* TO loader;
-- @connection loader
ALTER SOURCE drops PAUSE;
-- error: 1142 INSERT
-- @connection main
GRANT INSERT ON script_sources.fed TO loader;
-- @connection loader
CREATE SOURCE own INTO fed FROM FILES WITH (path='none.csv', mode='mirror');
-- error: 1142 DELETE
DROP SOURCE drops;
DROP SOURCE drops;
-- error: 1305
DROP SOURCE IF EXISTS drops;

-- A new source of the same name reads the files from the start.
CREATE SOURCE drops INTO fed FROM FILES WITH (path='in/*.csv');
-- @retry
SELECT COUNT(*) AS n FROM fed;
-- | n |
-- | 4 |
-- @connection main
DROP DATABASE script_sources;
-- affected: 1
SELECT COUNT(*) AS n FROM bourse.sources;
-- | n |
-- | 0 |
