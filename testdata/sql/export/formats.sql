-- answers: what is read back must be the table itself
CREATE TABLE kinds (id TINYINT, u BIGINT UNSIGNED, d DECIMAL(20,4), f FLOAT, g DOUBLE, s VARCHAR(30), b VARBINARY(4), day DATE,
  ts DATETIME(6), stamp TIMESTAMP NULL, t TIME(2), y YEAR, j JSON, e ENUM('z', 'a'), bits BIT(9), flag BOOL);
INSERT INTO kinds VALUES
  (1, 18446744073709551615, -9999999999999999.9999, 1.2345678, 0.1e0 + 0.2e0, ' a,"b"\r\n\\\t', x'00ff22', '0001-01-01',
   '9999-12-31 23:59:59.999999', '2024-01-02 03:04:05', '-838:59:58.25', 2024, '{"a": [1, "x\\ny"]}', 'a', b'100000001', TRUE),
  (2, 0, 0, 0, -1.7e308, '', '', '2024-02-29', '1969-12-31 23:59:59.5', NULL, '00:00:00', NULL, 'null', 'z', 0, FALSE),
  (3, 1, 1, 1e-30, 5e-324, 'NULL', NULL, NULL, NULL, NULL, NULL, NULL, '"text"', NULL, NULL, NULL);
INSERT INTO kinds (id) VALUES (4);
EXPORT kinds TO 'k0' WITH (format='parquet');
SELECT COUNT(*) AS same FROM kinds k JOIN read_file('k0') f USING (id)
  WHERE f.id <=> k.id AND f.u <=> k.u AND f.d <=> k.d AND f.f <=> k.f AND f.g <=> k.g AND f.b <=> k.b AND f.day <=> k.day AND f.ts <=> k.ts AND f.stamp <=> k.stamp AND f.t <=> k.t AND f.y <=> k.y AND f.j <=> k.j AND f.e <=> k.e AND f.bits <=> k.bits AND f.flag <=> k.flag AND HEX(f.s) <=> HEX(k.s);
-- | same |
-- | 4    |
EXPORT kinds TO 'k1' WITH (compression='zstd', partition_by='u,d,f,g,s,day,ts,t');
SELECT COUNT(*) AS same FROM kinds k JOIN read_file('k1') f USING (id)
  WHERE f.id <=> k.id AND f.u <=> k.u AND f.d <=> k.d AND f.f <=> k.f AND f.g <=> k.g AND f.b <=> k.b AND f.day <=> k.day AND f.ts <=> k.ts AND f.stamp <=> k.stamp AND f.t <=> k.t AND f.y <=> k.y AND f.j <=> k.j AND f.e <=> k.e AND f.bits <=> k.bits AND f.flag <=> k.flag AND HEX(f.s) <=> HEX(k.s);
-- | same |
-- | 4    |
EXPORT kinds TO 'k2' WITH (format='csv');
SELECT COUNT(*) AS same FROM kinds k JOIN read_file('k2') f USING (id)
  WHERE f.id <=> k.id AND f.u <=> k.u AND f.d <=> k.d AND f.f <=> k.f AND f.g <=> k.g AND f.b <=> k.b AND f.day <=> k.day AND f.ts <=> k.ts AND f.stamp <=> k.stamp AND f.t <=> k.t AND f.y <=> k.y AND f.j <=> k.j AND f.e <=> k.e AND f.bits <=> k.bits AND f.flag <=> k.flag AND HEX(f.s) <=> HEX(k.s);
-- | same |
-- | 4    |
EXPORT kinds TO 'k3' WITH (format='tsv', header=FALSE, compression='gzip', partition_by='stamp,y,e,bits,flag');
SELECT COUNT(*) AS same FROM kinds k JOIN read_file('k3') f USING (id)
  WHERE f.id <=> k.id AND f.u <=> k.u AND f.d <=> k.d AND f.f <=> k.f AND f.g <=> k.g AND f.b <=> k.b AND f.day <=> k.day AND f.ts <=> k.ts AND f.stamp <=> k.stamp AND f.t <=> k.t AND f.y <=> k.y AND f.j <=> k.j AND f.e <=> k.e AND f.bits <=> k.bits AND f.flag <=> k.flag AND HEX(f.s) <=> HEX(k.s);
-- | same |
-- | 4    |
EXPORT kinds TO 'k4' WITH (format='jsonl');
SELECT COUNT(*) AS same FROM kinds k JOIN read_file('k4') f USING (id)
  WHERE f.id <=> k.id AND f.u <=> k.u AND f.d <=> k.d AND f.f <=> k.f AND f.g <=> k.g AND f.b <=> k.b AND f.day <=> k.day AND f.ts <=> k.ts AND f.stamp <=> k.stamp AND f.t <=> k.t AND f.y <=> k.y AND f.j <=> k.j AND f.e <=> k.e AND f.bits <=> k.bits AND f.flag <=> k.flag AND HEX(f.s) <=> HEX(k.s);
-- | same |
-- | 4    |
EXPORT (SELECT s FROM kinds) TO 'one.csv';
SELECT COUNT(*) AS n, COUNT(s) AS texts FROM read_file('one.csv');
-- | n | texts |
-- | 4 | 3     |
EXPORT (SELECT NULL AS nothing, id > 1 AS later, j FROM kinds) TO 'computed';
SELECT COUNT(nothing) AS n, SUM(later) AS later FROM read_file('computed');
-- | n | later |
-- | 0 | 3     |
EXPORT kinds TO 'x' WITH (partition_by='b');
-- error: 1210 HEX()

-- Many batches and row groups. Each file keeps the query's order.
CREATE TABLE digits (d INT);
INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
CREATE TABLE many AS SELECT a.d + 10 * b.d + 100 * c.d + 1000 * d.d + 10000 * e.d + 100000 * f.d AS n
  FROM digits a, digits b, digits c, digits d, digits e, digits f WHERE f.d < 3;
EXPORT (SELECT n, ELT(1 + n % 2, 'a', 'A') AS k FROM many ORDER BY n DESC) TO 'many' WITH (partition_by='k');
-- affected: 300000
SELECT COUNT(*) AS n, SUM(n) AS total FROM read_file('many/k=A');
-- | n      | total       |
-- | 150000 | 22500000000 |
SELECT n FROM read_file('many/k=A') LIMIT 1 OFFSET 140000;
-- | n     |
-- | 19999 |
EXPORT many TO 'x' WITH (format='csv', partition_by='n AS k');
-- error: 1210 more than 10000 partitions
