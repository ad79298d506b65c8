-- answers: worked out from the rows, of which there are too many to be checked one by one
CREATE TABLE digits (d INT);
INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
CREATE TABLE codes (code VARCHAR(20));
INSERT INTO codes SELECT CONCAT('e', a.d, b.d, c.d, e.d) FROM digits a, digits b, digits c, digits e;
INSERT INTO codes VALUES (NULL), (NULL);
CREATE TABLE folded (code VARCHAR(20) UNIQUE);
INSERT INTO folded SELECT code FROM codes;
-- affected: 10002
TRUNCATE folded;
CREATE TABLE prefixed (code VARCHAR(20), UNIQUE (code(4)));
INSERT INTO prefixed SELECT code FROM codes;
-- error: 1062
INSERT INTO codes VALUES ('É1234');
INSERT INTO folded SELECT code FROM codes;
-- error: 1062
CREATE TABLE padded (code VARCHAR(20) COLLATE utf8mb4_bin UNIQUE);
INSERT INTO padded SELECT code FROM codes;
-- affected: 10003
TRUNCATE padded;
INSERT INTO codes VALUES ('e0007 ');
INSERT INTO padded SELECT code FROM codes;
-- error: 1062
