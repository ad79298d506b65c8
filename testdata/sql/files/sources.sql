-- answers: worked out from the files below

CREATE TABLE ticks (ticker VARCHAR(8) NOT NULL, price DECIMAL(8,2) CHECK (price > 0), venue VARCHAR(4) DEFAULT 'XNYS');
CREATE MATERIALIZED VIEW totals AS SELECT ticker, COUNT(*) AS n, SUM(price) AS total FROM ticks GROUP BY ticker;
CREATE SOURCE drops INTO ticks FROM FILES WITH (path = '*.csv');
-- @write a.csv
-- > Price;Ticker
-- > 1,50;IBM
-- > ten;IBM
-- > -1;IBM
-- > 2;GE
-- @retry
SELECT * FROM ticks;
-- | ticker | price | venue |
-- | IBM    | 1.50  | XNYS  |
-- | GE     | 2.00  | XNYS  |
SELECT place, record FROM bourse.rejects;
-- | place   | record  |
-- | a.csv:3 | ten;IBM |
-- | a.csv:4 | -1;IBM  |

-- @restart
-- @append a.csv
-- > 3;IBM
-- @write b.csv
-- > GE,4,XNAS
-- @retry
SELECT * FROM totals;
-- | ticker | n | total |
-- | IBM    | 2 | 4.50  |
-- | GE     | 2 | 6.00  |
ALTER SOURCE drops PAUSE;
-- @append b.csv
-- > GE,5,XNAS
-- @retry
SELECT state, rows_stored, rows_rejected FROM bourse.sources;
-- | state  | rows_stored | rows_rejected |
-- | paused | 4           | 2             |
ALTER SOURCE drops RESUME;
-- @retry
SELECT COUNT(*) AS n FROM ticks;
-- | n |
-- | 5 |

-- An ALTER that changes nothing leaves the source running.
ALTER SOURCE drops RESUME;
-- @append b.csv
-- > GE,6,XNAS
-- @retry
SELECT COUNT(*) AS n FROM ticks;
-- | n |
-- | 6 |

-- A source that an open transaction holds up says so.
BEGIN;
DELETE FROM ticks WHERE price = 6;
-- @append b.csv
-- > GE,7,XNAS
-- @retry
SELECT lag_bytes, waiting_for = CONCAT('the open transaction of connection ', CONNECTION_ID()) AS names_it FROM bourse.sources;
-- | lag_bytes | names_it |
-- | 10        | 1        |
ROLLBACK;
-- @retry
SELECT lag_bytes, waiting_for, rows_stored FROM bourse.sources;
-- | lag_bytes | waiting_for | rows_stored |
-- | 0         | NULL        | 7           |
DROP SOURCE drops;

CREATE TABLE closes (day DATE PRIMARY KEY, close DECIMAL(8,2));
CREATE SOURCE daily INTO closes FROM FILES WITH (path = 'closes.txt');
-- @write closes.txt
-- > 01/02/2024,1
-- > 01/02/2024,2
-- @retry
SELECT state, last_error LIKE '%date_format%' AS names_option FROM bourse.sources;
-- | state | names_option |
-- | error | 1            |
ALTER SOURCE daily WITH (date_format = 'dmy');
-- @retry
SELECT * FROM closes;
-- | day        | close |
-- | 2024-02-01 | 2.00  |

CREATE SOURCE s INTO ticks FROM FTP WITH (path = 'prices');
-- error: 1235 FTP
CREATE SOURCE s INTO ticks FROM FILES WITH (path = '../*.csv');
-- error: 1290
CREATE SOURCE s INTO ticks FROM FILES WITH (path = 'x.csv', columns = 'ticker, size');
-- error: 1054
DELETE FROM bourse.rejects;
SELECT COUNT(*) AS remaining FROM bourse.rejects;
-- | remaining |
-- | 0         |
DELETE FROM bourse.sources;
-- error: 1288
