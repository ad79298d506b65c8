-- answers: mysql
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, d JSON);
INSERT INTO t (d) VALUES ('{"a":"abc"}'), ('{"a":"12x"}'), ('{"a":"12"}'), ('{"a":"1.5"}'), ('{"a":2.567}'), ('{"a":-3}'), ('{"a":123456}'),
  ('{"a":true}'), ('{"a":null}'), ('{"a":[1,2]}'), ('{}'), ('{"a":"2024-01-02"}'), ('{"a":1e30}'), (NULL);
-- affected: 14
-- What does not fit the type is NULL, where CAST would give the nearest value.
SELECT id, JSON_VALUE(d, '$.a' RETURNING SIGNED) s, JSON_VALUE(d, '$.a' RETURNING UNSIGNED) u, JSON_VALUE(d, '$.a' RETURNING DECIMAL(5,2)) n,
  JSON_VALUE(d, '$.a' RETURNING DOUBLE) f, JSON_VALUE(d, '$.a' RETURNING DATE) day, JSON_VALUE(d, '$.a' RETURNING CHAR(3)) c,
  JSON_VALUE(d, '$.a' RETURNING CHAR) whole, JSON_VALUE(d, '$.a' RETURNING JSON) j FROM t;
-- | id | s      | u      | n     | f      | day        | c    | whole      | j            |
-- | 1  | NULL   | NULL   | NULL  | NULL   | NULL       | abc  | abc        | "abc"        |
-- | 2  | NULL   | NULL   | NULL  | NULL   | NULL       | 12x  | 12x        | "12x"        |
-- | 3  | 12     | 12     | 12.00 | 12     | NULL       | 12   | 12         | "12"         |
-- | 4  | NULL   | NULL   | 1.50  | 1.5    | NULL       | 1.5  | 1.5        | "1.5"        |
-- | 5  | 3      | 3      | 2.57  | 2.567  | NULL       | NULL | 2.567      | 2.567        |
-- | 6  | -3     | NULL   | -3.00 | -3     | NULL       | -3   | -3         | -3           |
-- | 7  | 123456 | 123456 | NULL  | 123456 | NULL       | NULL | 123456     | 123456       |
-- | 8  | 1      | 1      | 1.00  | 1      | NULL       | NULL | true       | true         |
-- | 9  | NULL   | NULL   | NULL  | NULL   | NULL       | NULL | NULL       | NULL         |
-- | 10 | NULL   | NULL   | NULL  | NULL   | NULL       | NULL | [1, 2]     | [1, 2]       |
-- | 11 | NULL   | NULL   | NULL  | NULL   | NULL       | NULL | NULL       | NULL         |
-- | 12 | NULL   | NULL   | NULL  | NULL   | 2024-01-02 | NULL | 2024-01-02 | "2024-01-02" |
-- | 13 | NULL   | NULL   | NULL  | 1e30   | NULL       | NULL | 1e30       | 1e30         |
-- | 14 | NULL   | NULL   | NULL  | NULL   | NULL       | NULL | NULL       | NULL         |
SELECT id, JSON_VALUE(d, '$.a' RETURNING DECIMAL(5,2) DEFAULT 0 ON EMPTY DEFAULT -1 ON ERROR) n, JSON_VALUE(d, '$.a' DEFAULT 'none' ON EMPTY) v,
  JSON_VALUE(d, '$.a[*]' NULL ON EMPTY DEFAULT 'many' ON ERROR) m, JSON_VALUE(d, '$.a' RETURNING CHAR(3)) = 'ABC' e FROM t;
-- | id | n     | v          | m    | e    |
-- | 1  | -1.00 | abc        | NULL | 0    |
-- | 2  | -1.00 | 12x        | NULL | 0    |
-- | 3  | 12.00 | 12         | NULL | 0    |
-- | 4  | 1.50  | 1.5        | NULL | 0    |
-- | 5  | 2.57  | 2.567      | NULL | NULL |
-- | 6  | -3.00 | -3         | NULL | 0    |
-- | 7  | -1.00 | 123456     | NULL | NULL |
-- | 8  | 1.00  | true       | NULL | NULL |
-- | 9  | NULL  | NULL       | NULL | NULL |
-- | 10 | -1.00 | [1, 2]     | many | NULL |
-- | 11 | 0.00  | none       | NULL | NULL |
-- | 12 | -1.00 | 2024-01-02 | NULL | NULL |
-- | 13 | -1.00 | 1e30       | NULL | NULL |
-- | 14 | NULL  | NULL       | NULL | NULL |
SELECT JSON_VALUE('{', '$.a' DEFAULT 'bad' ON ERROR) v;
-- | v   |
-- | bad |
SELECT JSON_VALUE(d, '$.a' RETURNING DECIMAL(2,1) DEFAULT 100 ON EMPTY) FROM t;
-- error: 1690
