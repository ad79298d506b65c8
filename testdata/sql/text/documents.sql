-- answers: worked out from the files below
-- @write news/a.txt
-- > Oil rises
-- @write news/2024/b.html
-- > <title>Notice</title><script>hidden()</script><p>Pro<b>fit</b> &amp; loss</p>
-- @write news/c.pdf
-- > %PDF-1.7
-- @write news/.hidden
-- > secret
SELECT name, size, text, path, problem FROM read_documents('news');
-- | name   | size | text                  | path             | problem                                        |
-- | a.txt  | 10   | Oil rises\n           | news/a.txt       | NULL                                           |
-- | b.html | 78   | Notice\nProfit & loss | news/2024/b.html | NULL                                           |
-- | c.pdf  | 9    | NULL                  | news/c.pdf       | only plain text, HTML and .docx files are read |
SELECT name, date BETWEEN UTC_TIMESTAMP() - INTERVAL 1 HOUR AND UTC_TIMESTAMP() + INTERVAL 1 MINUTE AS fresh FROM read_documents('news/*.TXT');
-- | name  | fresh |
-- | a.txt | 1     |
SELECT name FROM search(TABLE (SELECT * FROM read_documents('.')), 'profit');
-- | name   |
-- | b.html |

-- @write news/d.docx
-- > not a zip file
SELECT name FROM read_documents('news');
-- error: 1024 'news/d.docx': it is not a .docx file
SELECT COUNT(*) AS files, COUNT(text) AS texts FROM read_documents('news', strict => FALSE);
-- | files | texts |
-- | 4     | 2     |
SELECT * FROM read_documents('nothing/*');
-- error: 29 no file in the --files directory matches
SELECT * FROM read_documents('../*');
-- error: 1290 outside

CREATE USER reader;
-- @connection other reader
SELECT * FROM read_documents('news');
-- error: 1227 FILE
