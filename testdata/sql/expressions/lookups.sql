-- answers: mysql
-- A collated text against a few constants is compiled apart from other comparisons.
CREATE TABLE names (id INT PRIMARY KEY, name VARCHAR(40), padded VARCHAR(40) COLLATE utf8mb4_general_ci);
INSERT INTO names VALUES (1, 'Straße', 'a '), (2, 'STRASSE', 'A'), (3, 'strasse ', 'ä'), (4, NULL, NULL), (5, '', ''),
  (6, 'a long name, Étienne', 'b');
-- affected: 6
SELECT id, name = 'strasse' AS equal, name = '' AS blank, name IN ('strasse', 'A LONG NAME, ETIENNE') AS among,
  name NOT IN ('strasse', '') AS outside, name IN ('strasse', NULL) AS unsure, padded = 'A' AS padded_equal,
  name = 'STRASSE' COLLATE utf8mb4_bin AS same_bytes, name IN ('a', 'b', 'c', 'd', 'e', 'strasse') AS among_many
FROM names ORDER BY id;
-- | id | equal | blank | among | outside | unsure | padded_equal | same_bytes | among_many |
-- | 1  | 1     | 0     | 1     | 0       | 1      | 1            | 0          | 1          |
-- | 2  | 1     | 0     | 1     | 0       | 1      | 1            | 1          | 1          |
-- | 3  | 0     | 0     | 0     | 1       | NULL   | 1            | 0          | 0          |
-- | 4  | NULL  | NULL  | NULL  | NULL    | NULL   | NULL         | NULL       | NULL       |
-- | 5  | 0     | 1     | 0     | 0       | NULL   | 0            | 0          | 0          |
-- | 6  | 0     | 0     | 1     | 1       | NULL   | 0            | 0          | 0          |
SELECT id FROM names WHERE NOT name = 'strasse' ORDER BY id;
-- | id |
-- | 3  |
-- | 5  |
-- | 6  |
SELECT a.id, b.id AS other FROM names a LEFT JOIN names b ON b.id = a.id + 1 AND b.name IN ('strasse', '') ORDER BY a.id;
-- | id | other |
-- | 1  | 2     |
-- | 2  | NULL  |
-- | 3  | NULL  |
-- | 4  | 5     |
-- | 5  | NULL  |
-- | 6  | NULL  |
SELECT a.id, b.id AS other FROM names a JOIN names b ON a.name = b.name WHERE b.name = 'strasse' ORDER BY a.id, b.id;
-- | id | other |
-- | 1  | 1     |
-- | 1  | 2     |
-- | 2  | 1     |
-- | 2  | 2     |
SELECT id FROM names a WHERE (SELECT name FROM names b WHERE b.id = a.id + 1) = 'strasse';
-- | id |
-- | 1  |
