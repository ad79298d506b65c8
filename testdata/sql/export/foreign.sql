-- answers: worked out from the files below, which are laid out as Spark writes them
-- @write t/day=2024-01-02/code=007/n=1/part-0.csv
-- > id,price,size
-- > 1,10,
-- @write t/day=2024-01-03/code=12/n=-20/part-0.csv
-- > price,id,size
-- > 0.125,2,5
-- @write t/day=__HIVE_DEFAULT_PARTITION__/code=a%2Fb/n=3/part-0.csv
-- > id,price,size
-- > 3,7.5,6
-- @write t/_SUCCESS
-- > done
-- @write t/_temporary/0/part-1.csv
-- > id
-- @write t/day=2024-01-02/code=007/n=1/.part-0.csv.crc
-- > crc
SELECT id, price, size + 1 AS size, day, code, n FROM read_file('t') ORDER BY n;
-- | id | price  | size | day        | code | n   |
-- | 2  | 0.125  | 6    | 2024-01-03 | 12   | -20 |
-- | 1  | 10.000 | NULL | 2024-01-02 | 007  | 1   |
-- | 3  | 7.500  | 7    | NULL       | a/b  | 3   |
SELECT size, day, code, n FROM read_file('t/*/*/*/*.csv') WHERE n < 0;
-- types: BIGINT | DATE | TEXT | BIGINT
-- | size | day        | code | n   |
-- | 5    | 2024-01-03 | 12   | -20 |
SELECT rows_read FROM bourse.queries ORDER BY id DESC LIMIT 1;
-- | rows_read |
-- | 1         |
-- @write t/stray.csv
-- > id,price,size
-- > 4,1,1
SELECT * FROM read_file('t');
-- error: 1024 t/stray.csv is partitioned by ()

-- @write drop/a.csv
-- > id,code
-- > 1,12
-- @write drop/b.csv
-- > id,code
-- > 2,ab
SELECT * FROM read_file('drop/*.csv');
-- error: 1024 'code text'
SELECT * FROM read_file('drop/*.csv', types => 'code text') ORDER BY id;
-- | id | code |
-- | 1  | 12   |
-- | 2  | ab   |
-- @write drop/c.csv
-- > id,name
-- > 3,x
SELECT * FROM read_file('drop/[bc].csv');
-- error: 1024 has the column 'name'
SELECT * FROM read_file('drop/*.parquet');
-- error: 29 no files

-- @write j/a.json
-- > {"id": 1}
-- @write j/b.json
-- > {"id": 2, "price": 1.5}
SELECT * FROM read_file('j') ORDER BY id;
-- | id | price |
-- | 1  | NULL  |
-- | 2  | 1.5   |

-- What is added to an export must fit it.
EXPORT (SELECT DATE '2024-01-02' AS day, 1.25 AS price) TO 'e' WITH (format='csv', partition_by='day');
-- @write e/day=2024-01-03/more.csv
-- > price
-- > 1.255
SELECT SUM(price) FROM read_file('e');
-- error: 1024 '1.255' is not a value
SELECT price FROM read_file('e') WHERE day = '2024-01-02';
-- | price |
-- | 1.25  |
-- @write e/_bourse_export
-- > {"format": "csv", "columns": [{"name": "price", "type": {"kind": "decimal", "length": 99}}]}
SELECT * FROM read_file('e');
-- error: 1024 damaged
