-- answers: worked out from the rows above
CREATE TABLE news (id INT, source VARCHAR(9), headline TEXT);
INSERT INTO news VALUES (1, 'wire', 'Oil rises'), (2, 'wire', 'OIL, oil'), (3, 'blog', 'Café gold'), (4, 'blog', NULL), (5, 'wire', 'oil falls');

-- Four texts of two words; three hold oil. ln(1 + 1.5/3.5) is 0.356675, and two occurrences give 2 × 2.2 / 3.2 of it.
SELECT id, score, ranking FROM search(TABLE news, 'oil') ORDER BY ranking, id;
-- | id | score     | ranking |
-- | 2  | ~0.490428 | 1       |
-- | 1  | ~0.356675 | 2       |
-- | 5  | ~0.356675 | 2       |

-- A tie at the cut goes by the rows' values, not their order.
SELECT id FROM search(TABLE (SELECT * FROM news ORDER BY id DESC LIMIT 9), 'oil', 2);
-- | id |
-- | 2  |
-- | 1  |
SELECT id FROM search(TABLE news, 'headline', 'ＣＡＦＥ');
-- | id |
-- | 3  |
SELECT id FROM search(TABLE news, source, query => 'blog');
-- | id |
-- | 3  |
-- | 4  |
SELECT id FROM search(TABLE news, 'silver');
-- | id |
SELECT id FROM search(TABLE (SELECT * FROM news WHERE id < 0), 'oil');
-- | id |

CREATE TABLE notices (id INT, body TEXT);
INSERT INTO notices VALUES (1, '央行宣布降息，银行股大涨'), (2, '白银行情'), (3, '行长说：银，行'), (4, 'A股GDP增长');
SELECT id FROM search(TABLE notices, '银行股') ORDER BY score DESC;
-- | id |
-- | 1  |
-- | 2  |
SELECT id FROM search(TABLE notices, '涨 gdp');
-- | id |
-- | 1  |
-- | 4  |

SELECT * FROM search(TABLE news, ' ?! ');
-- error: 1210 query must hold from 1 to 256 different words
SELECT * FROM search(TABLE news, NULL);
-- error: 1210 query must be a text
SELECT * FROM search(TABLE news, 'oil', b => 2);
-- error: 1210 b must be a number from 0 to 1
SELECT * FROM search(TABLE news, 'oil', text => id);
-- error: 1210 text must name a column of text
SELECT * FROM search(TABLE (SELECT source a, headline b FROM news), 'oil');
-- error: 1210 write text => 'name'
