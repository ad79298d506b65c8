-- answers: worked out from the rows above
CREATE TABLE news (id INT, text TEXT);
INSERT INTO news VALUES (1, 'Strong growth, despite a lawsuit'), (2, 'Sales didn’t improve'), (3, 'No. Losses ahead'), (4, NULL), (5, ''),
  (6, '公司业绩不断增长'), (7, '未能盈利，股价大跌'), (8, 'Not that anyone here today saw a gain'), (9, 'not cheap but good'), (10, 'A profit warning');
SELECT id, score, polarity, label, positive, negative, matched FROM sentiment(TABLE news);
-- | id | score | polarity | label    | positive | negative | matched                        |
-- | 1  | 1     | ~0.33333 | positive | 2        | 1        | strong:1, growth:1, lawsuit:-1 |
-- | 2  | -1    | -1       | negative | 0        | 1        | improve:-1                     |
-- | 3  | -1    | -1       | negative | 0        | 1        | losses:-1                      |
-- | 4  | NULL  | NULL     | NULL     | NULL     | NULL     | NULL                           |
-- | 5  | 0     | 0        | neutral  | 0        | 0        |                                |
-- | 6  | 1     | 1        | positive | 1        | 0        | 增长:1                         |
-- | 7  | -2    | -1       | negative | 0        | 2        | 盈利:-1, 大跌:-1               |
-- | 8  | 1     | 1        | positive | 1        | 0        | gain:1                         |
-- | 9  | 1     | 1        | positive | 1        | 0        | good:1                         |
-- | 10 | -1    | -1       | negative | 0        | 1        | profit warning:-1              |
SELECT score FROM sentiment(TABLE news, negation => FALSE) WHERE id = 2;
-- | score |
-- | 1     |
SELECT sentiment(text) AS a, sentiment_score(text) AS b FROM news WHERE id IN (4, 7);
-- | a    | b    |
-- | -2   | -2   |
-- | NULL | NULL |

-- A copy of the built-in list scores as it does.
CREATE TABLE copied AS SELECT * FROM sentiment_words();
SELECT id, score FROM sentiment(TABLE news) EXCEPT SELECT id, score FROM sentiment(TABLE news, words => TABLE copied);
-- | id | score |

-- A list of one's own replaces the scored words, and keeps the negations.
CREATE TABLE mine (word VARCHAR(20), weight DECIMAL(3,1));
INSERT INTO mine VALUES ('LAWSUIT', 2.5), ('improve', 0.5), ('股价', 3), ('failed', -2);
SELECT id, score FROM sentiment(TABLE news, TABLE mine) WHERE score <> 0;
-- | id | score |
-- | 1  | 2.5   |
-- | 2  | -0.5  |
-- | 7  | 3     |
SELECT score FROM sentiment(TABLE (SELECT 'It failed to open' AS line), line, TABLE mine);
-- | score |
-- | -2    |
SELECT score FROM sentiment(TABLE (SELECT 'up, up' AS line), TABLE (SELECT 'up' AS word, 'Negative' AS sentiment));
-- | score |
-- | -2    |

INSERT INTO mine VALUES ('Improve', 1);
SELECT * FROM sentiment(TABLE news, TABLE mine);
-- error: 1210 is listed twice
SELECT * FROM sentiment(TABLE news, TABLE (SELECT 'up' AS word, NULL AS score));
-- error: 1210 row 1 of words: score must be a number
SELECT * FROM sentiment(TABLE news, TABLE (SELECT '' AS word, 1 AS score));
-- error: 1210 row 1 of words: word must hold a letter or a digit
