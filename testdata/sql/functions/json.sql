-- answers: mysql
SET NAMES utf8mb4;
CREATE TABLE t (id INT PRIMARY KEY, j JSON, s VARCHAR(40), p VARCHAR(20));
INSERT INTO t VALUES (1, '{"b": {"a": "xy", "c": null}, "a": [1, 2.5, {"b": "X"}]}', '[1,  2]', '$.a[last]'), (2, '[[1], [[2]], "é\\n"]', '"a\\tb"', '$[0][0]'),
  (3, '"x"', 'plain', '$[0]'), (4, 'null', '{"a":null}', '$'), (5, NULL, NULL, NULL);
-- affected: 5
SELECT id, JSON_EXTRACT(j, p) a, j->'$.b.a' b, j->>'$.b.a' c, j->'$**.b' d, j->'$[0 to 1]' e, JSON_EXTRACT(j, p, '$.b') f, JSON_VALUE(j, '$.a[1]') g, j->>'$.b.a' = 'XY' h FROM t;
-- | id | a          | b    | c    | d                             | e            | f                                    | g    | h    |
-- | 1  | {"b": "X"} | "xy" | xy   | [{"a": "xy", "c": null}, "X"] | [{"a": [1, 2.5, {"b": "X"}], "b": {"a": "xy", "c": null}}] | [{"b": "X"}, {"a": "xy", "c": null}] | 2.5  | 0    |
-- | 2  | 1          | NULL | NULL | NULL                          | [[1], [[2]]] | [1]                                  | NULL | NULL |
-- | 3  | "x"        | NULL | NULL | NULL                          | ["x"]        | ["x"]                                | NULL | NULL |
-- | 4  | null       | NULL | NULL | NULL                          | [null]       | [null]                               | NULL | NULL |
-- | 5  | NULL       | NULL | NULL | NULL                          | NULL         | NULL                                 | NULL | NULL |
SELECT id, JSON_TYPE(j) a, JSON_DEPTH(j) b, JSON_LENGTH(j) c, JSON_LENGTH(j, p) d, JSON_KEYS(j) e, JSON_KEYS(j, '$.b') f, JSON_VALID(s) g, JSON_QUOTE(s) h, JSON_UNQUOTE(s) i FROM t;
-- | id | a       | b    | c    | d    | e          | f          | g    | h                | i          |
-- | 1  | OBJECT  | 4    | 2    | 1    | ["a", "b"] | ["a", "c"] | 1    | "[1,  2]"        | [1,  2]    |
-- | 2  | ARRAY   | 4    | 3    | 1    | NULL       | NULL       | 1    | "\\"a\\\\tb\\""  | a\tb       |
-- | 3  | STRING  | 1    | 1    | 1    | NULL       | NULL       | 0    | "plain"          | plain      |
-- | 4  | \x4EULL | 1    | 1    | 1    | NULL       | NULL       | 1    | "{\\"a\\":null}" | {"a":null} |
-- | 5  | NULL    | NULL | NULL | NULL | NULL       | NULL       | NULL | NULL             | NULL       |
SELECT id, JSON_CONTAINS(j, '[2]') a, JSON_CONTAINS(j, '1.0', '$.a') b, JSON_CONTAINS_PATH(j, 'one', '$.z', p) c, JSON_CONTAINS_PATH(j, 'all', '$.z', p) d,
  JSON_OVERLAPS(j, '["x", [1]]') e, 'x' MEMBER OF (j) f, JSON_SEARCH(j, 'all', 'x%') g, JSON_SEARCH(j, 'one', '_', NULL, '$.a') h FROM t;
-- | id | a    | b    | c    | d    | e    | f    | g       | h          |
-- | 1  | 0    | 1    | 1    | 0    | 0    | 0    | "$.b.a" | "$.a[2].b" |
-- | 2  | 1    | NULL | 1    | 0    | 1    | 0    | NULL    | NULL       |
-- | 3  | 0    | NULL | 1    | 0    | 1    | 1    | "$"     | NULL       |
-- | 4  | 0    | NULL | 1    | 0    | 0    | 0    | NULL    | NULL       |
-- | 5  | NULL | NULL | NULL | NULL | NULL | NULL | NULL    | NULL       |
SELECT id, JSON_SET(j, p, s) a, JSON_INSERT(j, '$[5]', id) b, JSON_REPLACE(j, '$.b', NULL) c FROM t;
-- | id | a                                  | b                       | c                                      |
-- | 1  | {"a": [1, 2.5, "[1,  2]"], "b": {"a": "xy", "c": null}} | [{"a": [1, 2.5, {"b": "X"}], "b": {"a": "xy", "c": null}}, 1] | {"a": [1, 2.5, {"b": "X"}], "b": null} |
-- | 2  | [["\\"a\\\\tb\\""], [[2]], "é\\n"] | [[1], [[2]], "é\\n", 2] | [[1], [[2]], "é\\n"]                   |
-- | 3  | "plain"                            | ["x", 3]                | "x"                                    |
-- | 4  | "{\\"a\\":null}"                   | [null, 4]               | null                                   |
-- | 5  | NULL                               | NULL                    | NULL                                   |
SELECT id, JSON_ARRAY_APPEND(j, p, TRUE) a, JSON_ARRAY_INSERT(j, '$[1]', 1.50) b, JSON_REMOVE(j, '$.b.c', '$[0][0][0]') c FROM t;
-- | id | a                            | b                          | c                   |
-- | 1  | {"a": [1, 2.5, [{"b": "X"}, true]], "b": {"a": "xy", "c": null}} | {"a": [1, 2.5, {"b": "X"}], "b": {"a": "xy", "c": null}} | {"a": [1, 2.5, {"b": "X"}], "b": {"a": "xy"}} |
-- | 2  | [[[1, true]], [[2]], "é\\n"] | [[1], 1.50, [[2]], "é\\n"] | [[], [[2]], "é\\n"] |
-- | 3  | ["x", true]                  | "x"                        | "x"                 |
-- | 4  | [null, true]                 | null                       | null                |
-- | 5  | NULL                         | NULL                       | NULL                |
SELECT id, JSON_MERGE_PRESERVE(j, '{"a": 0}') a, JSON_MERGE_PATCH(j, '{"b": {"a": null}, "a": 0}') b, JSON_MERGE_PATCH(j, '1') c, JSON_PRETTY(j) d FROM t;
-- | id | a                              | b                          | c | d    |
-- | 1  | {"a": [1, 2.5, {"b": "X"}, 0], "b": {"a": "xy", "c": null}} | {"a": 0, "b": {"c": null}} | 1 | {\n  "a": [\n    1,\n    2.5,\n    {\n      "b": "X"\n    }\n  ],\n  "b": {\n    "a": "xy",\n    "c": null\n  }\n} |
-- | 2  | [[1], [[2]], "é\\n", {"a": 0}] | {"a": 0, "b": {}}          | 1 | [\n  [\n    1\n  ],\n  [\n    [\n      2\n    ]\n  ],\n  "é\\n"\n] |
-- | 3  | ["x", {"a": 0}]                | {"a": 0, "b": {}}          | 1 | "x"  |
-- | 4  | [null, {"a": 0}]               | {"a": 0, "b": {}}          | 1 | null |
-- | 5  | NULL                           | NULL                       | 1 | NULL |
SELECT id, JSON_ARRAY(id, s, j, id > 1, 1.50, 1e2, DATE '2024-02-29') a, JSON_OBJECT('bb', s, id, NULL, 'bb', j) b, JSON_ARRAY() c, JSON_OBJECT() d FROM t;
-- | id | a | b                                       | c  | d  |
-- | 1  | [1, "[1,  2]", {"a": [1, 2.5, {"b": "X"}], "b": {"a": "xy", "c": null}}, false, 1.50, 100.0, "2024-02-29"] | {"1": null, "bb": {"a": [1, 2.5, {"b": "X"}], "b": {"a": "xy", "c": null}}} | [] | {} |
-- | 2  | [2, "\\"a\\\\tb\\"", [[1], [[2]], "é\\n"], true, 1.50, 100.0, "2024-02-29"] | {"2": null, "bb": [[1], [[2]], "é\\n"]} | [] | {} |
-- | 3  | [3, "plain", "x", true, 1.50, 100.0, "2024-02-29"] | {"3": null, "bb": "x"}                  | [] | {} |
-- | 4  | [4, "{\\"a\\":null}", null, true, 1.50, 100.0, "2024-02-29"] | {"4": null, "bb": null}                 | [] | {} |
-- | 5  | [5, null, null, true, 1.50, 100.0, "2024-02-29"] | {"5": null, "bb": null}                 | [] | {} |
SELECT JSON_LENGTH(s) FROM t;
-- error: 3141
SELECT JSON_EXTRACT(id, '$') FROM t;
-- error: 3146
SELECT JSON_EXTRACT(j, 'a') FROM t;
-- error: 3143
SELECT JSON_SET(j, '$.*', 1) FROM t;
-- error: 3149
SELECT JSON_REMOVE(j, '$') FROM t;
-- error: 3153
SELECT JSON_ARRAY_INSERT(j, '$.a', 1) FROM t;
-- error: 3165
SELECT JSON_OBJECT(s, 1) FROM t;
-- error: 3158
SELECT JSON_OBJECT('a');
-- error: 1582
SELECT JSON_CONTAINS_PATH(j, 'some', '$') FROM t;
-- error: 3154
SELECT JSON_QUOTE(1);
-- error: 3064
