-- answers: mysql
SET NAMES utf8mb4;
CREATE TABLE t (id INT PRIMARY KEY, d DATE, ts DATETIME(3), c TIME(2), s VARCHAR(30), n INT);
INSERT INTO t VALUES
  (1, '2024-01-31', '2024-02-29 23:59:59.999', '10:11:12.34', '2024-02-29 23:59:59.9', 1),
  (2, '2021-01-03', '1969-12-31 12:00:00.5', '-01:02:03.45', '20240131', -13),
  (3, '2024-12-30', '2024-03-10 02:30:00', '838:59:59', '1 10:11:12', 400),
  (4, '9999-12-31', '0001-01-01 00:00:01', '00:00:00', 'soon', -1),
  (5, NULL, NULL, NULL, NULL, NULL);
-- affected: 5
SELECT id, YEAR(d) y, QUARTER(d) q, MONTH(ts) m, DAY(ts) d, DAYOFYEAR(d) n, DAYOFWEEK(d) w, WEEKDAY(d) k, DAYNAME(d) a, MONTHNAME(ts) b, LAST_DAY(ts) l, DATE(ts) t, DATE(s) s FROM t;
-- | id | y    | q    | m    | d    | n    | w    | k    | a         | b        | l          | t          | s          |
-- | 1  | 2024 | 1    | 2    | 29   | 31   | 4    | 2    | Wednesday | February | 2024-02-29 | 2024-02-29 | 2024-02-29 |
-- | 2  | 2021 | 1    | 12   | 31   | 3    | 1    | 6    | Sunday    | December | 1969-12-31 | 1969-12-31 | 2024-01-31 |
-- | 3  | 2024 | 4    | 3    | 10   | 365  | 2    | 0    | Monday    | March    | 2024-03-31 | 2024-03-10 | NULL       |
-- | 4  | 9999 | 4    | 1    | 1    | 365  | 6    | 4    | Friday    | January  | 0001-01-31 | 0001-01-01 | NULL       |
-- | 5  | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL      | NULL     | NULL       | NULL       | NULL       |
SELECT id, WEEK(d) a, WEEK(d, 1) b, WEEK(d, 3) c, WEEK(d, n) d, WEEKOFYEAR(d) e, YEARWEEK(d) f, YEARWEEK(d, 3) g, TO_DAYS(d) h, TO_SECONDS(ts) i FROM t;
-- | id | a    | b    | c    | d    | e    | f      | g      | h       | i           |
-- | 1  | 4    | 5    | 5    | 5    | 5    | 202404 | 202405 | 739281  | 63876470399 |
-- | 2  | 1    | 0    | 53   | 53   | 53   | 202101 | 202053 | 738158  | 62167176000 |
-- | 3  | 52   | 53   | 1    | 52   | 1    | 202452 | 202501 | 739615  | 63877257000 |
-- | 4  | 52   | 52   | 52   | 52   | 52   | 999952 | 999952 | 3652424 | 31622401    |
-- | 5  | NULL | NULL | NULL | NULL | NULL | NULL   | NULL   | NULL    | NULL        |
SELECT id, HOUR(ts) a, MINUTE(c) b, SECOND(s) c, MICROSECOND(c) d, HOUR(c) e, TIME(ts) f, TIME(s) g, TIME_TO_SEC(c) h FROM t;
-- | id | a    | b    | c    | d      | e    | f            | g                | h       |
-- | 1  | 23   | 11   | 59   | 340000 | 10   | 23:59:59.999 | 23:59:59.900000  | 36672   |
-- | 2  | 12   | 2    | 59   | 450000 | 1    | 12:00:00.500 | 838:59:59.000000 | -3723   |
-- | 3  | 2    | 59   | 12   | 0      | 838  | 02:30:00.000 | 34:11:12.000000  | 3020399 |
-- | 4  | 0    | 0    | NULL | 0      | 0    | 00:00:01.000 | NULL             | 0       |
-- | 5  | NULL | NULL | NULL | NULL   | NULL | NULL         | NULL             | NULL    |
SELECT id, EXTRACT(YEAR_MONTH FROM d) a, EXTRACT(WEEK FROM d) b, EXTRACT(DAY_MICROSECOND FROM ts) c, EXTRACT(HOUR_SECOND FROM c) d, EXTRACT(DAY_SECOND FROM s) e FROM t;
-- | id | a      | b    | c              | d       | e        |
-- | 1  | 202401 | 4    | 29235959999000 | 101112  | 29235959 |
-- | 2  | 202101 | 1    | 31120000500000 | -10203  | 8385959  |
-- | 3  | 202412 | 52   | 10023000000000 | 8385959 | 341112   |
-- | 4  | 999912 | 52   | 1000001000000  | 0       | NULL     |
-- | 5  | NULL   | NULL | NULL           | NULL    | NULL     |
SELECT DATE('2024-02-29 23:59:59.9') a, TO_DAYS('0000-01-01') b, TIME(2147483647) c, HOUR(20240131101112) d, YEAR('2024-02-30') e, DAY(240229) f;
-- | a          | b | c    | d  | e    | f  |
-- | 2024-02-29 | 1 | NULL | 10 | NULL | 29 |
-- @types
SELECT id, d + INTERVAL n DAY a, d - INTERVAL n MONTH b, d + INTERVAL n HOUR c, ts + INTERVAL n YEAR d, ts + INTERVAL n MICROSECOND e, c + INTERVAL n MINUTE f,
  ADDDATE(d, 1) g, TIMESTAMPADD(QUARTER, n, d) h FROM t;
-- types: INT | DATE | DATE | DATETIME | DATETIME(3) | DATETIME(6) | TIME(2) | DATE | DATE
-- | id | a          | b          | c                   | d                       | e                          | f            | g          | h          |
-- | 1  | 2024-02-01 | 2023-12-31 | 2024-01-31 01:00:00 | 2025-02-28 23:59:59.999 | 2024-02-29 23:59:59.999001 | 10:12:12.34  | 2024-02-01 | 2024-04-30 |
-- | 2  | 2020-12-21 | 2022-02-03 | 2021-01-02 11:00:00 | 1956-12-31 12:00:00.500 | 1969-12-31 12:00:00.499987 | -01:15:03.45 | 2021-01-04 | 2017-10-03 |
-- | 3  | 2026-02-03 | 1991-08-30 | 2025-01-15 16:00:00 | 2424-03-10 02:30:00.000 | 2024-03-10 02:30:00.000400 | NULL         | 2024-12-31 | 2124-12-30 |
-- | 4  | 9999-12-30 | NULL       | 9999-12-30 23:00:00 | 0000-01-01 00:00:01.000 | 0001-01-01 00:00:00.999999 | -00:01:00.00 | NULL       | 9999-09-30 |
-- | 5  | NULL       | NULL       | NULL                | NULL                    | NULL                       | NULL         | NULL       | NULL       |
SELECT id, d + INTERVAL 1.25 SECOND a, d - INTERVAL '1-1' YEAR_MONTH b, ts + INTERVAL '1 2:3:4.5' DAY_MICROSECOND c, d + INTERVAL 1.5 DAY d, d + INTERVAL '1.5' DAY e,
  d + INTERVAL '1:2:3' HOUR_MINUTE f, d + INTERVAL 9223372036854775807 WEEK g FROM t;
-- | id | a                      | b          | c                          | d          | e          | f    | g    |
-- | 1  | 2024-01-31 00:00:01.25 | 2022-12-31 | 2024-03-02 02:03:04.499000 | 2024-02-02 | 2024-02-01 | NULL | NULL |
-- | 2  | 2021-01-03 00:00:01.25 | 2019-12-03 | 1970-01-01 14:03:05.000000 | 2021-01-05 | 2021-01-04 | NULL | NULL |
-- | 3  | 2024-12-30 00:00:01.25 | 2023-11-30 | 2024-03-11 04:33:04.500000 | 2025-01-01 | 2024-12-31 | NULL | NULL |
-- | 4  | 9999-12-31 00:00:01.25 | 9998-11-30 | 0001-01-02 02:03:05.500000 | NULL       | NULL       | NULL | NULL |
-- | 5  | NULL                   | NULL       | NULL                       | NULL       | NULL       | NULL | NULL |
SELECT id, s + INTERVAL 1 DAY a, s - INTERVAL 1 SECOND b, 20240131 + INTERVAL n MONTH c FROM t;
-- | id | a                          | b                          | c          |
-- | 1  | 2024-03-01 23:59:59.900000 | 2024-02-29 23:59:58.900000 | 2024-02-29 |
-- | 2  | 2024-02-01                 | 2024-01-30 23:59:59        | 2022-12-31 |
-- | 3  | NULL                       | NULL                       | 2057-05-31 |
-- | 4  | NULL                       | NULL                       | 2023-12-31 |
-- | 5  | NULL                       | NULL                       | NULL       |
-- @types
SELECT id, ADDTIME(ts, c) a, ADDTIME(c, '1:00:00.125') b, TIMESTAMP(d, c) d, TIMESTAMP(s) e, TIMEDIFF(c, '1:00') f, TIMEDIFF(ts, '2024-03-01 00:00:00') g, TIMEDIFF(ts, c) h FROM t;
-- types: INT | DATETIME(3) | TIME(3) | DATETIME(2) | DATETIME(6) | TIME(2) | TIME(3) | TIME(3)
-- | id | a                       | b             | d                      | e                          | f            | g              | h    |
-- | 1  | 2024-03-01 10:11:12.339 | 11:11:12.465  | 2024-01-31 10:11:12.34 | 2024-02-29 23:59:59.900000 | 09:11:12.34  | -00:00:00.001  | NULL |
-- | 2  | 1969-12-31 10:57:57.050 | -00:02:03.325 | 2021-01-02 22:57:56.55 | 2024-01-31 00:00:00.000000 | -02:02:03.45 | -838:59:59.000 | NULL |
-- | 3  | 2024-04-14 01:29:59.000 | 838:59:59.000 | 2025-02-02 22:59:59.00 | NULL                       | 837:59:59.00 | 218:30:00.000  | NULL |
-- | 4  | 0001-01-01 00:00:01.000 | 01:00:00.125  | 9999-12-31 00:00:00.00 | NULL                       | -01:00:00.00 | -838:59:59.000 | NULL |
-- | 5  | NULL                    | NULL          | NULL                   | NULL                       | NULL         | NULL           | NULL |
SELECT id, SUBTIME(s, '0:0:1.5') a, DATEDIFF(d, ts) b, TIMESTAMPDIFF(MONTH, ts, d) c, TIMESTAMPDIFF(HOUR, d, ts) d, TIMESTAMPDIFF(YEAR, s, d) e FROM t;
-- | id | a                          | b       | c      | d         | e    |
-- | 1  | 2024-02-29 23:59:58.400000 | -29     | 0      | 719       | 0    |
-- | 2  | 838:59:57.500000           | 18631   | 612    | -447131   | -3   |
-- | 3  | 34:11:10.500000            | 295     | 9      | -7077     | NULL |
-- | 4  | NULL                       | 3652058 | 119987 | -87649391 | NULL |
-- | 5  | NULL                       | NULL    | NULL   | NULL      | NULL |
SELECT id, MAKEDATE(24, n) a, MAKETIME(n, 2, 3.5) b, SEC_TO_TIME(n * 10000) c, SEC_TO_TIME(n / 3) d, FROM_DAYS(739000 + n) e, PERIOD_ADD(2401, n) f, PERIOD_DIFF(202401, 9912) g FROM t;
-- | id | a          | b           | c         | d              | e          | f      | g   |
-- | 1  | 2024-01-01 | 01:02:03.5  | 02:46:40  | 00:00:00.3333  | 2023-04-26 | 202402 | 289 |
-- | 2  | NULL       | -13:02:03.5 | -36:06:40 | -00:00:04.3333 | 2023-04-12 | 202212 | 289 |
-- | 3  | 2025-02-03 | 400:02:03.5 | 838:59:59 | 00:02:13.3333  | 2024-05-29 | 205705 | 289 |
-- | 4  | NULL       | -01:02:03.5 | -02:46:40 | -00:00:00.3333 | 2023-04-24 | 202312 | 289 |
-- | 5  | NULL       | NULL        | NULL      | NULL           | NULL       | NULL   | 289 |
SELECT PERIOD_ADD(202413, 1);
-- error: 1210
SELECT id, DATE_FORMAT(ts, '%Y %y %m %c %d %e %j %H %k %h %l %i %s %f %p %w %%') a, DATE_FORMAT(d, '%W %a %M %b %r %T é$1') b, DATE_FORMAT(d, '%D %U %u %X%V %x%v %q') c,
  DATE_FORMAT(d, '') d, TIME_FORMAT(c, '%T %h %f') e, DATE_FORMAT(d, GET_FORMAT(DATE, 'eur')) f FROM t;
-- | id | a    | b    | c                          | d    | e                   | f          |
-- | 1  | 2024 24 02 2 29 29 060 23 23 11 11 59 59 999000 PM 4 % | Wednesday Wed January Jan 12:00:00 AM 00:00:00 é$1 | 31st 04 05 202404 202405 q | NULL | 10:11:12 10 340000  | 31.01.2024 |
-- | 2  | 1969 69 12 12 31 31 365 12 12 12 12 00 00 500000 PM 3 % | Sunday Sun January Jan 12:00:00 AM 00:00:00 é$1 | 3rd 01 00 202101 202053 q  | NULL | -01:02:03 01 450000 | 03.01.2021 |
-- | 3  | 2024 24 03 3 10 10 070 02 2 02 2 30 00 000000 AM 0 % | Monday Mon December Dec 12:00:00 AM 00:00:00 é$1 | 30th 52 53 202452 202501 q | NULL | 838:59:59 10 000000 | 30.12.2024 |
-- | 4  | 0001 01 01 1 01 1 001 00 0 12 12 00 01 000000 AM 1 % | Friday Fri December Dec 12:00:00 AM 00:00:00 é$1 | 31st 52 52 999952 999952 q | NULL | 00:00:00 12 000000  | 31.12.9999 |
-- | 5  | NULL | NULL | NULL                       | NULL | NULL                | NULL       |
-- @types
SELECT id, STR_TO_DATE(s, '%Y%m%d') a, STR_TO_DATE(s, '%Y-%m-%d %T.%f') b, STR_TO_DATE('9:05 pm', '%l:%i %p') c, STR_TO_DATE('200442 Monday', '%X%V %W') d FROM t;
-- types: INT | DATE | DATETIME(6) | TIME | DATE
-- | id | a          | b                          | c        | d          |
-- | 1  | NULL       | 2024-02-29 23:59:59.900000 | 21:05:00 | 2004-10-18 |
-- | 2  | 2024-01-31 | NULL                       | 21:05:00 | 2004-10-18 |
-- | 3  | NULL       | NULL                       | 21:05:00 | 2004-10-18 |
-- | 4  | NULL       | NULL                       | 21:05:00 | 2004-10-18 |
-- | 5  | NULL       | NULL                       | 21:05:00 | 2004-10-18 |
SELECT id, UNIX_TIMESTAMP(d) a, UNIX_TIMESTAMP(ts) b, UNIX_TIMESTAMP(s) c, FROM_UNIXTIME(n) d, FROM_UNIXTIME(1700000000123 / 1000 + n) e, FROM_UNIXTIME(n, '%i:%s') f,
  CONVERT_TZ(ts, '+05:30', '-08:00') g, CONVERT_TZ(ts, 'America/New_York', 'UTC') h, CONVERT_TZ(ts, 'Mars', 'UTC') i FROM t;
-- | id | a          | b              | c                 | d                   | e                        | f     | g                       | h                       | i    |
-- | 1  | 1706659200 | 1709251199.999 | 1709251199.900000 | 1970-01-01 00:00:01 | 2023-11-14 22:13:21.1230 | 00:01 | 2024-02-29 10:29:59.999 | 2024-03-01 04:59:59.999 | NULL |
-- | 2  | 1609632000 | 0.000          | 1706659200.000000 | NULL                | 2023-11-14 22:13:07.1230 | NULL  | 1969-12-31 12:00:00.500 | 1969-12-31 12:00:00.500 | NULL |
-- | 3  | 1735516800 | 1710037800.000 | 0.000000          | 1970-01-01 00:06:40 | 2023-11-14 22:20:00.1230 | 06:40 | 2024-03-09 13:00:00.000 | 2024-03-10 07:00:00.000 | NULL |
-- | 4  | 0          | 0.000          | 0.000000          | NULL                | 2023-11-14 22:13:19.1230 | NULL  | 0001-01-01 00:00:01.000 | 0001-01-01 00:00:01.000 | NULL |
-- | 5  | NULL       | NULL           | NULL              | NULL                | NULL                     | NULL  | NULL                    | NULL                    | NULL |
SELECT NOW(6) = CURRENT_TIMESTAMP(6) a, CURDATE() = DATE(NOW()) b, CURTIME(3) = TIME(NOW(3)) c, UNIX_TIMESTAMP() = UNIX_TIMESTAMP(NOW()) d, SYSDATE(6) >= NOW(6) e;
-- | a | b | c | d | e |
-- | 1 | 1 | 1 | 1 | 1 |
SELECT NOW(7);
-- error: 1426

CREATE TABLE due (d DATE);
INSERT INTO due SELECT d + INTERVAL 1 DAY FROM t;
-- error: 1441
INSERT INTO due SELECT STR_TO_DATE(s, '%Y%m%d') FROM t WHERE id = 4;
-- error: 1411

CREATE TABLE stamps (id INT, at TIMESTAMP NULL);
INSERT INTO stamps VALUES (1, '2024-11-03 05:30:00'), (2, '2024-11-03 07:30:00');
-- affected: 2
SET time_zone = '+05:30';
SELECT id, UNIX_TIMESTAMP(ts) a, FROM_UNIXTIME(n) b, TIMESTAMPDIFF(MINUTE, UTC_TIMESTAMP(), NOW()) c FROM t;
-- | id | a              | b                   | c   |
-- | 1  | 1709231399.999 | 1970-01-01 05:30:01 | 330 |
-- | 2  | 0.000          | NULL                | 330 |
-- | 3  | 1710018000.000 | 1970-01-01 05:36:40 | 330 |
-- | 4  | 0.000          | NULL                | 330 |
-- | 5  | NULL           | NULL                | 330 |
SET time_zone = 'America/New_York';
SELECT id, UNIX_TIMESTAMP(ts) a, FROM_UNIXTIME(n) b FROM t;
-- | id | a              | b                   |
-- | 1  | 1709269199.999 | 1969-12-31 19:00:01 |
-- | 2  | 0.000          | NULL                |
-- | 3  | 1710054000.000 | 1969-12-31 19:06:40 |
-- | 4  | 0.000          | NULL                |
-- | 5  | NULL           | NULL                |
SELECT id, at, HOUR(at) h, UNIX_TIMESTAMP(at) u FROM stamps;
-- | id | at                  | h | u          |
-- | 1  | 2024-11-03 01:30:00 | 1 | 1730611800 |
-- | 2  | 2024-11-03 02:30:00 | 2 | 1730619000 |
