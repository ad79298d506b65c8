-- answers: mysql
SET NAMES utf8mb4;
CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(20), p VARCHAR(5), n INT);
INSERT INTO t VALUES (1, 'Hello World', 'l', 3), (2, '', '', 0), (3, 'Straße é', 'SS', -2), (4, '東京😀z', '京', 2),
  (5, '  a,b,,A ', ',', -30), (6, 'aaaa', 'aa', 30), (7, NULL, 'x', 1), (8, 'x', NULL, NULL);
-- affected: 8
SELECT id, LEFT(s, n) l, RIGHT(s, n) r, SUBSTRING(s, n) f, SUBSTRING(s FROM n FOR 2) two, MID(s, 2, n) m, SUBSTRING_INDEX(s, p, n) i FROM t;
-- | id | l    | r    | f         | two   | m    | i               |
-- | 1  | Hel  | rld  | llo World | ll    | ell  | Hello Wor       |
-- | 2  |      |      |           |       |      |                 |
-- | 3  |      |      | \x20é     | \x20é |      | Straße é        |
-- | 4  | 東京   | 😀z   | 京😀z       | 京😀    | 京😀   | 東京😀z            |
-- | 5  |      |      |           |       |      | \x20 a,b,,A\x20 |
-- | 6  | aaaa | aaaa |           |       | aaa  | aaaa            |
-- | 7  | NULL | NULL | NULL      | NULL  | NULL | NULL            |
-- | 8  | NULL | NULL | NULL      | NULL  | NULL | NULL            |
SELECT LEFT('abc', 18446744073709551615) a, LEFT('abcd', 2.5) b, LEFT('abcd', '2.7') c, SUBSTRING('abc', -4) d, SUBSTRING('é東z', -2, 1) e;
-- | a   | b   | c  | d | e |
-- | abc | abc | ab |   | 東 |
SELECT id, TRIM(s) t, LTRIM(s) l, RTRIM(s) r, TRIM(p FROM s) b, TRIM(LEADING 'H' FROM s) h, TRIM(TRAILING 'aaa' FROM s) a FROM t;
-- | id | t           | l           | r           | b               | h               | a               |
-- | 1  | Hello World | Hello World | Hello World | Hello World     | ello World      | Hello World     |
-- | 2  |             |             |             |                 |                 |                 |
-- | 3  | Straße é    | Straße é    | Straße é    | Straße é        | Straße é        | Straße é        |
-- | 4  | 東京😀z        | 東京😀z        | 東京😀z        | 東京😀z            | 東京😀z            | 東京😀z            |
-- | 5  | a,b,,A      | a,b,,A\x20  | \x20 a,b,,A | \x20 a,b,,A\x20 | \x20 a,b,,A\x20 | \x20 a,b,,A\x20 |
-- | 6  | aaaa        | aaaa        | aaaa        |                 | aaaa            | a               |
-- | 7  | NULL        | NULL        | NULL        | NULL            | NULL            | NULL            |
-- | 8  | x           | x           | x           | NULL            | x               | x               |
SELECT id, CONCAT(s, p, n) c, CONCAT(id, '-', id) i, CONCAT_WS(p, s, NULL, n) w, ELT(n, s, p, id) e, MAKE_SET(n, s, p, 'z') m, EXPORT_SET(n, 'Y', 'n', p, 4) x FROM t;
-- | id | c                | i   | w                | e    | m             | x          |
-- | 1  | Hello Worldl3    | 1-1 | Hello Worldl3    | 1    | Hello World,l | YlYlnln    |
-- | 2  | 0                | 2-2 | 0                | NULL |               | nnnn       |
-- | 3  | Straße éSS-2     | 3-3 | Straße éSS-2     | NULL | SS,z          | nSSYSSYSSY |
-- | 4  | 東京😀z京2           | 4-4 | 東京😀z京2           | 京    | 京             | n京Y京n京n    |
-- | 5  | \x20 a,b,,A ,-30 | 5-5 | \x20 a,b,,A ,-30 | NULL | ,             | n,Y,n,n    |
-- | 6  | aaaaaa30         | 6-6 | aaaaaa30         | NULL | aa,z          | naaYaaYaaY |
-- | 7  | NULL             | 7-7 | 1                | NULL |               | Yxnxnxn    |
-- | 8  | NULL             | 8-8 | NULL             | NULL | NULL          | NULL       |
SELECT id, UPPER(s) u, LOWER(s) l, REVERSE(s) r, QUOTE(s) q, SOUNDEX(s) x, REPLACE(s, p, '<>') p, INSERT(s, n, 2, '*') i FROM t;
-- | id | u               | l               | r               | q             | x     | p                  | i               |
-- | 1  | HELLO WORLD     | hello world     | dlroW olleH     | 'Hello World' | H4643 | He<><>o Wor<>d     | He*o World      |
-- | 2  |                 |                 |                 | ''            |       |                    |                 |
-- | 3  | STRAßE É        | straße é        | é eßartS        | 'Straße é'    | S360  | Straße é           | Straße é        |
-- | 4  | 東京😀Z            | 東京😀z            | z😀京東            | '東京😀z'        | 東200  | 東<>😀z              | 東*z             |
-- | 5  | \x20 A,B,,A\x20 | \x20 a,b,,a\x20 | \x20A,,b,a \x20 | '  a,b,,A '   | A100  | \x20 a<>b<><>A\x20 | \x20 a,b,,A\x20 |
-- | 6  | AAAA            | aaaa            | aaaa            | 'aaaa'        | A000  | <><>               | aaaa            |
-- | 7  | NULL            | NULL            | NULL            | \x4EULL       | NULL  | NULL               | NULL            |
-- | 8  | X               | x               | x               | 'x'           | X000  | NULL               | NULL            |
SELECT UPPER('ßǆıÿა') a, LOWER('İẞΣᲐ') b, UPPER('ⱥé' COLLATE utf8mb4_bin) c, HEX(UPPER(BINARY 'a')) d, QUOTE('it''s \\') e;
-- | a     | b    | c  | d  | e             |
-- | ßǄIŸა | ißσᲐ | ⱥÉ | 61 | 'it\\'s \\\\' |
SELECT id, LPAD(s, n, p) l, RPAD(s, 12, p) r, REPEAT(p, n % 4) t, CONCAT('[', SPACE(n % 4), ']') b FROM t;
-- | id | l                              | r               | t    | b     |
-- | 1  | Hel                            | Hello Worldl    | lll  | [   ] |
-- | 2  |                                |                 |      | []    |
-- | 3  | NULL                           | Straße éSSSS    |      | []    |
-- | 4  | 東京                             | 東京😀z京京京京京京京京    | 京京   | [  ]  |
-- | 5  | NULL                           | \x20 a,b,,A ,,, |      | []    |
-- | 6  | aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa | aaaaaaaaaaaa    | aaaa | [  ]  |
-- | 7  | NULL                           | NULL            | x    | [ ]   |
-- | 8  | NULL                           | NULL            | NULL | NULL  |
SELECT REPEAT('ab', 40000000) IS NULL r, LPAD('a', 9223372036854775807, 'b') IS NULL l, REPEAT('', 9223372036854775807) e;
-- | r | l | e |
-- | 1 | 1 |   |
SELECT id, LENGTH(s) b, CHAR_LENGTH(s) c, BIT_LENGTH(s) i, ASCII(s) a, ORD(s) o, LOCATE(p, s) l, LOCATE(p, s, n) f, INSTR(s, 'WORLD') w,
  POSITION('a' IN s COLLATE utf8mb4_bin) x FROM t;
-- | id | b    | c    | i    | a    | o        | l    | f    | w    | x    |
-- | 1  | 11   | 11   | 88   | 72   | 72       | 3    | 3    | 7    | 0    |
-- | 2  | 0    | 0    | 0    | 0    | 0        | 1    | 0    | 0    | 0    |
-- | 3  | 10   | 8    | 80   | 83   | 83       | 5    | 0    | 0    | 4    |
-- | 4  | 11   | 4    | 88   | 230  | 15113649 | 2    | 2    | 0    | 0    |
-- | 5  | 9    | 9    | 72   | 32   | 32       | 4    | 0    | 0    | 3    |
-- | 6  | 4    | 4    | 32   | 97   | 97       | 1    | 0    | 0    | 1    |
-- | 7  | NULL | NULL | NULL | NULL | NULL     | NULL | NULL | NULL | NULL |
-- | 8  | 1    | 1    | 8    | 120  | 120      | NULL | NULL | 0    | 0    |
SELECT id, STRCMP(s, 'STRASSE E') c, FIELD(s, 'AAAA', 'hello world', NULL) f, FIELD(n, 2.0, '3') g, FIND_IN_SET('B', s) i, FIND_IN_SET('', s) e FROM t;
-- | id | c    | f | g | i    | e    |
-- | 1  | -1   | 2 | 2 | 0    | 0    |
-- | 2  | -1   | 0 | 0 | 0    | 0    |
-- | 3  | 0    | 0 | 0 | 0    | 0    |
-- | 4  | 1    | 0 | 1 | 0    | 0    |
-- | 5  | -1   | 0 | 0 | 2    | 3    |
-- | 6  | -1   | 1 | 0 | 0    | 0    |
-- | 7  | NULL | 0 | 0 | NULL | NULL |
-- | 8  | 1    | 0 | 0 | 0    | 0    |
SELECT FIELD('a', BINARY 'A') a, FIELD(NULL, NULL) b, FIELD('a', 'b', 0) c, HEX(WEIGHT_STRING('aB')) d, HEX(CHAR(65, 256, NULL, -1)) e, CHAR(77, 121 USING utf8mb4) f;
-- | a | b | c | d        | e              | f  |
-- | 1 | 0 | 1 | 1C471C60 | 410100FFFFFFFF | My |
SELECT id, HEX(s) h, HEX(n) n, BIN(id) b, OCT(n) o, CONV(s, 36, 10) c, CONV(n, 10, -16) g FROM t;
-- | id | h                      | n                | b    | o                      | c        | g    |
-- | 1  | 48656C6C6F20576F726C64 | 3                | 1    | 3                      | 29234652 | 3    |
-- | 2  |                        | 0                | 10   | 0                      | NULL     | 0    |
-- | 3  | 53747261C39F6520C3A9   | FFFFFFFFFFFFFFFE | 11   | 1777777777777777777776 | 1344934  | -2   |
-- | 4  | E69DB1E4BAACF09F98807A | 2                | 100  | 2                      | 0        | 2    |
-- | 5  | 2020612C622C2C4120     | FFFFFFFFFFFFFFE2 | 101  | 1777777777777777777742 | 10       | -1E  |
-- | 6  | 61616161               | 1E               | 110  | 36                     | 479890   | 1E   |
-- | 7  | NULL                   | 1                | 111  | 1                      | NULL     | 1    |
-- | 8  | 78                     | NULL             | 1000 | NULL                   | 33       | NULL |
SELECT CONV('ffffffffffffffffff', 16, 10) a, CONV('-ffffffffffffffffff', -16, 10) b, CONV(1, 1, 2) c, CONV(x'41', 10, 10) d, HEX(-1.5) e, BIN(b'101') f;
-- | a                    | b                   | c    | d  | e                | f   |
-- | 18446744073709551615 | 9223372036854775808 | NULL | 65 | FFFFFFFFFFFFFFFE | 101 |
SELECT FORMAT(1234567.895, 2) a, FORMAT(-0.001, 2) b, FORMAT(2.5e0, 0) c, FORMAT(1e20, 1) d, FORMAT(1234567.5, 1, 'de_DE') e, FORMAT(12345678, 0, 'en_IN') f,
  FORMAT(18446744073709551615, -1) g;
-- | a            | b    | c | d                             | e           | f           | g                          |
-- | 1,234,567.90 | 0.00 | 2 | 100,000,000,000,000,000,000.0 | 1.234.567,5 | 1,23,45,678 | 18,446,744,073,709,551,615 |
SELECT id, FORMAT(id / 3, 6) hidden, CONCAT(id / 3) shown, FORMAT(id * 999.995, n) by_row FROM t;
-- | id | hidden   | shown  | by_row                               |
-- | 1  | 0.333333 | 0.3333 | 999.995                              |
-- | 2  | 0.666667 | 0.6667 | 2,000                                |
-- | 3  | 1.000000 | 1.0000 | 3,000                                |
-- | 4  | 1.333333 | 1.3333 | 3,999.98                             |
-- | 5  | 1.666667 | 1.6667 | 5,000                                |
-- | 6  | 2.000000 | 2.0000 | 5,999.970000000000000000000000000000 |
-- | 7  | 2.333333 | 2.3333 | 7,000.0                              |
-- | 8  | 2.666667 | 2.6667 | NULL                                 |
SELECT id, MD5(s) m, SHA1(s) s, LEFT(SHA2(s, 256), 16) a, LEFT(SHA2(s, 512), 16) b, SHA2(s, 5) c, CRC32(s) r, TO_BASE64(s) e FROM t;
-- | id | m                                | s                                        | a                | b                | c    | r          | e                |
-- | 1  | b10a8db164e0754105b7a99be72e3fe5 | 0a4d55a8d778e5022fab701977c5d840bbc486d0 | a591a6d40bf42040 | 2c74fd17edafd80e | NULL | 1243066710 | SGVsbG8gV29ybGQ= |
-- | 2  | d41d8cd98f00b204e9800998ecf8427e | da39a3ee5e6b4b0d3255bfef95601890afd80709 | e3b0c44298fc1c14 | cf83e1357eefb8bd | NULL | 0          |                  |
-- | 3  | ac25f331462b1d22f6ee2e3799f23841 | 8cad268cf61f80d4dacd1eea88fda421d3568f3c | 0701317786f600fa | 992f34db7b6d5d78 | NULL | 1611666579 | U3RyYcOfZSDDqQ== |
-- | 4  | 083a9ade262b8964be8ca92a19acba1d | a6fc1e5dd2cea7f116dcc2adf1b40823f77c4bae | 50b70ab46b1901ae | 5ab3e13923c9ae88 | NULL | 4148735457 | 5p2x5Lqs8J+YgHo= |
-- | 5  | b1c106dbc33da63765a6760700da6bb3 | 384286668e008dda5c0ce00be5ba79bab5999f0f | a7c4fbb83a565296 | 45dfb7421f685268 | NULL | 711762916  | ICBhLGIsLEEg     |
-- | 6  | 74b87337454200d4d33f80c4663dc5e5 | 70c881d4a26984ddce795f6f71817c9cf4480e79 | 61be55a8e2f6b4e1 | 1b86355f13a7f0b9 | NULL | 2912478533 | YWFhYQ==         |
-- | 7  | NULL                             | NULL                                     | NULL             | NULL             | NULL | NULL       | NULL             |
-- | 8  | 9dd4e461268c8034f5c8564e155c67a6 | 11f6ad8ec52a2984abaafd7c3b516503785c2072 | 2d711642b726b044 | a4abd4448c49562d | NULL | 2363233923 | eA==             |
SELECT id, HEX(AES_ENCRYPT(s, p)) e, AES_DECRYPT(AES_ENCRYPT(s, p), p) = s d, UNCOMPRESS(COMPRESS(s)) = s u, UNCOMPRESSED_LENGTH(COMPRESS(s)) l,
  FROM_BASE64(TO_BASE64(s)) = s b, UNHEX(HEX(s)) = s h, HEX(UNHEX(s)) x FROM t;
-- | id | e                                | d    | u    | l    | b    | h    | x    |
-- | 1  | E17B1A174019E59F398627D1B4AD962F | 1    | 1    | 11   | 1    | 1    | NULL |
-- | 2  | 0143DB63EE66B0CDFF9F69917680151E | 1    | 1    | 0    | 1    | 1    |      |
-- | 3  | 78FCBFD3EC39888CCE345DBE78E06B5E | 1    | 1    | 10   | 1    | 1    | NULL |
-- | 4  | 7BC1360F7C98187014EDA95329E8E9CB | 1    | 1    | 11   | 1    | 1    | NULL |
-- | 5  | 8B94D723EA3C5F83AA33EC72B2576925 | 1    | 1    | 9    | 1    | 1    | NULL |
-- | 6  | 5F7B86B3642EE96149FA55578497DA73 | 1    | 1    | 4    | 1    | 1    | AAAA |
-- | 7  | NULL                             | NULL | NULL | NULL | NULL | NULL | NULL |
-- | 8  | NULL                             | NULL | 1    | 1    | 1    | 1    | NULL |
SELECT INET_ATON('10.0.5.9') a, INET_ATON('127.1') b, INET_ATON('1.2.3.256') c, INET_NTOA(167773449) d, INET6_NTOA(INET6_ATON('fe80:0:0:0:1:0:0:1')) e,
  INET6_NTOA('abcd') f, IS_IPV4('1.2.3') g, IS_IPV6('::1') h, IS_IPV4_MAPPED(INET6_ATON('::ffff:1.2.3.4')) i, IS_IPV4_COMPAT(INET6_ATON('::1.2.3.4')) j;
-- | a         | b          | c    | d        | e             | f    | g | h | i | j |
-- | 167773449 | 2130706433 | NULL | 10.0.5.9 | fe80::1:0:0:1 | NULL | 0 | 1 | 1 | 1 |
SELECT HEX(UUID_TO_BIN('{6ccd780c-baba-1026-9564-5b8c656024db}', 1)) a, BIN_TO_UUID(x'1026BABA6CCD780C95645B8C656024DB', 1) b, IS_UUID('6ccd780c') c;
-- | a                                | b                                    | c |
-- | 1026BABA6CCD780C95645B8C656024DB | 6ccd780c-baba-1026-9564-5b8c656024db | 0 |
CREATE TABLE drawn AS SELECT UUID() a, UUID_SHORT() b, RANDOM_BYTES(16) c FROM t;
SELECT COUNT(DISTINCT a) a, COUNT(DISTINCT b) b, COUNT(DISTINCT c) c, MIN(IS_UUID(a)) d FROM drawn;
-- | a | b | c | d |
-- | 8 | 8 | 8 | 1 |
SELECT UUID_TO_BIN('x');
-- error: 1411
SELECT RANDOM_BYTES(0);
-- error: 1690

CREATE TABLE other (l VARCHAR(5) CHARACTER SET latin1, b VARBINARY(5), d DECIMAL(4,3), day DATE);
INSERT INTO other VALUES ('é€', 0x61C3A9, -0.5, '2024-02-29');
-- affected: 1
SELECT LENGTH(l) a, HEX(l) b, MD5(l) c, ORD(l) d, CHAR_LENGTH(b) e, HEX(REVERSE(b)) f, HEX(LEFT(b, 2)) g, LOCATE('A', b) h, CONCAT(d, ' ', day) i, LEFT(day, 7) j FROM other;
-- | a | b    | c                                | d   | e | f      | g    | h | i                 | j       |
-- | 2 | E980 | c17ca5490b95aa07bb32d9127125086f | 233 | 3 | A9C361 | 61C3 | 0 | -0.500 2024-02-29 | 2024-02 |
-- @types
SELECT CONCAT(l, d) a, CONCAT(b, 'x') b, LENGTH(l) c, CRC32(l) d, UNHEX('41') e FROM other;
-- types: VARCHAR | VARBINARY | BIGINT | UNSIGNED BIGINT | VARBINARY
-- | a        | b   | c | d         | e |
-- | é€-0.500 | aéx | 2 | 601741690 | A |
