-- answers: worked out from the rules of Hive's and MySQL Enterprise's functions of these names; the hash is FIPS 180's of 'abc'
CREATE TABLE t (s VARCHAR(30));
INSERT INTO t VALUES ('abCD-1234-56'), ('张三 É1'), (''), (NULL);
SELECT mask(s) AS a, mask(s, 'U', 'l', '#', '_') AS b, mask_first_n(s) AS c, mask_last_n(s, 3) AS d, mask_show_first_n(s, 1, '*', '*', '*') AS e,
  mask_show_last_n(s) AS f FROM t;
-- | a            | b            | c            | d            | e            | f            |
-- | xxXX-nnnn-nn | llUU_####_## | xxXX-1234-56 | abCD-1234-nn | a***-****-** | xxXX-nnn4-56 |
-- | xx Xn        | ll_U#        | xx X1        | 张三 Xn      | 张* **       | x三 É1       |
-- |              |              |              |              |              |              |
-- | NULL         | NULL         | NULL         | NULL         | NULL         | NULL         |
SELECT mask_inner('abcdef', 1, 2) AS a, mask_inner(13812345678, 3, 4, '*') AS b, mask_inner('abc', 2, 2) AS c,
  mask_outer('abcdef', 1, 2) AS d, mask_outer('abc', 2, 2, '#') AS e, mask_inner('张三丰', 1, 0, '某') AS f;
-- | a      | b           | c   | d      | e   | f      |
-- | aXXXef | 138****5678 | abc | XbcdXX | ### | 张某某 |
SELECT mask_pan('4111111111111234') AS a, mask_pan_relaxed('4111111111111234') AS b, mask_pan('1234') AS c, mask_ssn('900-12-3456') AS d,
  mask_iban('IE12 BOFI 9000 0112') AS e;
-- | a                | b                | c    | d           | e                   |
-- | XXXXXXXXXXXX1234 | 411111XXXXXX1234 | XXXX | ***-**-3456 | IE** **** **** **** |
SELECT mask_hash('abc') AS a, mask_hash(NULL) AS b;
-- | a                                                                | b    |
-- | ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad | NULL |
SELECT mask_inner('abc', -1, 0);
-- error: 1210 negative
SELECT mask('abc', 'XY');
-- error: 1210 one character
SELECT mask_inner('abc', 1);
-- error: 1582
