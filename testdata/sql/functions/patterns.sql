-- answers: mysql
SET NAMES utf8mb4;
CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(20), p VARCHAR(20));
INSERT INTO t VALUES (1, 'Hello World', 'L+'), (2, '', 'x*'), (3, 'café 12.5', '\\d+\\.\\d'), (4, 'aaab', 'a*+a'), (5, 'one\ntwo', '^two$'),
  (6, '😀 ab', '[[:alpha:]]'), (7, NULL, 'a'), (8, 'abab', '(ab)\\1'), (9, 'x1', '\\p{Alpha}(?=1)'), (10, 'abcc', '(a|b){1,2}+c');
-- affected: 10
SELECT id, s REGEXP p a, s NOT RLIKE 'cafe' b, REGEXP_LIKE(s, p, 'c') c, REGEXP_LIKE(s, p, 'm') m, REGEXP_LIKE(s COLLATE utf8mb4_bin, p) bin FROM t;
-- | id | a    | b    | c    | m    | bin  |
-- | 1  | 1    | 1    | 0    | 1    | 0    |
-- | 2  | 1    | 1    | 1    | 1    | 1    |
-- | 3  | 1    | 1    | 1    | 1    | 1    |
-- | 4  | 0    | 1    | 0    | 0    | 0    |
-- | 5  | 0    | 1    | 0    | 1    | 0    |
-- | 6  | 1    | 1    | 1    | 1    | 1    |
-- | 7  | NULL | NULL | NULL | NULL | NULL |
-- | 8  | 1    | 1    | 1    | 1    | 1    |
-- | 9  | 1    | 1    | 1    | 1    | 1    |
-- | 10 | 1    | 1    | 1    | 1    | 1    |
SELECT id, REGEXP_INSTR(s, p) a, REGEXP_INSTR(s, p, 1, 2) b, REGEXP_INSTR(s, p, 1, 1, 1) c, REGEXP_SUBSTR(s, p) d, REGEXP_SUBSTR(s, '\\w+', 1, 2) e FROM t;
-- | id | a    | b    | c    | d    | e     |
-- | 1  | 3    | 10   | 5    | ll   | World |
-- | 2  | 1    | 0    | 1    |      | NULL  |
-- | 3  | 6    | 0    | 10   | 12.5 | 12    |
-- | 4  | 0    | 0    | 0    | NULL | NULL  |
-- | 5  | 0    | 0    | 0    | NULL | two   |
-- | 6  | 3    | 4    | 4    | a    | NULL  |
-- | 7  | NULL | NULL | NULL | NULL | NULL  |
-- | 8  | 1    | 0    | 5    | abab | NULL  |
-- | 9  | 1    | 0    | 2    | x    | NULL  |
-- | 10 | 1    | 0    | 4    | abc  | NULL  |
SELECT id, REGEXP_REPLACE(s, p, '<$0>') a, REGEXP_REPLACE(s, '(\\w)(\\w)', '$2$1', 1, 2) b, REGEXP_REPLACE(s, 'o', '\\$', 1, 0, 'c') c FROM t;
-- | id | a               | b           | c           |
-- | 1  | He<ll>o Wor<l>d | Hello World | Hell$ W$rld |
-- | 2  |                 |             |             |
-- | 3  | café <12.5>     | caéf 12.5   | café 12.5   |
-- | 4  | aaab            | aaba        | aaab        |
-- | 5  | one\ntwo        | one\nwto    | $ne\ntw$    |
-- | 6  | 😀 <a><b>        | 😀 ab        | 😀 ab        |
-- | 7  | NULL            | NULL        | NULL        |
-- | 8  | <abab>          | abba        | abab        |
-- | 9  | <x>1            | x1          | x1          |
-- | 10 | <abc>c          | abcc        | abcc        |
SELECT REGEXP_INSTR('abc', '^b', 2) a, REGEXP_SUBSTR('abc', '^b', 2) b, REGEXP_REPLACE('abc', 'x*', '-') c, REGEXP_LIKE(BINARY 'A', BINARY 'a') d, 12 REGEXP '^1' e;
-- | a | b    | c       | d | e |
-- | 2 | NULL | -a-b-c- | 0 | 1 |
SELECT 'a' REGEXP '(';
-- error: 3691
SELECT 'a' REGEXP '[a';
-- error: 3696
SELECT 'a' REGEXP 'a{2,1}';
-- error: 3693
SELECT 'a' REGEXP '';
-- error: 3685
SELECT REGEXP_LIKE('a', 'a', 'q');
-- error: 1210
SELECT REGEXP_LIKE(BINARY 'a', 'a');
-- error: 3995
SELECT REGEXP_INSTR('abc', 'b', 4);
-- error: 3686
SELECT REGEXP_REPLACE('abc', 'b', '$1');
-- error: 3686
WITH s (pos, price) AS (VALUES ROW(1, 9), ROW(2, 2), ROW(3, 6), ROW(4, 4))
SELECT start_ts, end_ts FROM match_pattern(TABLE s, JSON_ARRAY(1, 3, 2), 1);
-- | start_ts | end_ts |
-- | 2        | 4      |
