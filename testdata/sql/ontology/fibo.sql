-- answers: rdflib's counts, as in the FIBO extract's README
-- @shared data/fibo/BasketIndices.rdf
-- @shared data/fibo/ClientsAndAccounts.rdf
-- @shared data/fibo/CurrencyAmount.rdf
-- @shared data/fibo/EquityInstruments.rdf
-- @shared data/fibo/ISO4217-CurrencyCodes.rdf
-- @shared data/fibo/InstrumentPricing.rdf
-- @shared data/fibo/Ownership.rdf
-- @shared data/fibo/PaymentsAndSchedules.rdf
-- @shared data/fibo/ProductsAndServices.rdf
-- @shared data/fibo/REATransactions.rdf
-- @shared data/fibo/SecuritiesIdentification.rdf
CREATE ONTOLOGY fibo FROM '*.rdf';
-- affected: 7032
-- @remove Ownership.rdf
-- @restart
SELECT file, triples, imports, restrictions FROM hfo.files WHERE ontology = 'fibo';
-- | file | triples | imports | restrictions |
-- | BasketIndices.rdf | 223 | 21 | 21 |
-- | ClientsAndAccounts.rdf | 860 | 33 | 82 |
-- | CurrencyAmount.rdf | 321 | 11 | 26 |
-- | EquityInstruments.rdf | 874 | 29 | 70 |
-- | ISO4217-CurrencyCodes.rdf | 3004 | 9 | 0 |
-- | InstrumentPricing.rdf | 451 | 17 | 35 |
-- | Ownership.rdf | 252 | 11 | 17 |
-- | PaymentsAndSchedules.rdf | 118 | 14 | 10 |
-- | ProductsAndServices.rdf | 321 | 17 | 21 |
-- | REATransactions.rdf | 355 | 14 | 38 |
-- | SecuritiesIdentification.rdf | 256 | 19 | 31 |
SELECT COUNT(*) AS n, COUNT(DISTINCT subject, predicate, object, COALESCE(language, datatype, '')) AS different,
  SUM(object_kind = 'literal') AS literals, SUM(IF(object_kind = 'literal' AND datatype IS NULL, CHAR_LENGTH(object), 0)) AS letters
FROM hfo.triples;
-- | n    | different | literals | letters |
-- | 7032 | 7032      | 2779     | 167408  |
SELECT (SELECT COUNT(*) FROM hfo.classes WHERE ontology = 'fibo') AS classes, (SELECT COUNT(*) FROM hfo.individuals) AS individuals;
-- | classes | individuals |
-- | 252     | 372         |
SELECT kind, COUNT(*) AS n FROM hfo.properties WHERE ontology = 'fibo' GROUP BY kind;
-- | kind   | n  |
-- | object | 92 |
-- | data   | 29 |
SELECT c.name, c.label, c.file FROM hfo.keys k JOIN hfo.classes c ON c.iri = k.fibo_iri WHERE k.hfo_key = 'SAP-AR-INV-CURRENCY';
-- | name     | label    | file               |
-- | Currency | currency | CurrencyAmount.rdf |
WITH RECURSIVE above AS (
  SELECT iri FROM hfo.classes WHERE name = 'ClosingPrice' UNION SELECT p.parent FROM above a JOIN hfo.parents p ON p.iri = a.iri)
SELECT SUBSTRING_INDEX(iri, '/', -1) AS name FROM above;
-- | name |
-- | ClosingPrice |
-- | MarketPrice |
-- | SecurityPrice |
-- | MonetaryAmount |
-- | MonetaryPrice |
-- | Price |
-- | ScalarQuantityValue |
DROP ONTOLOGY fibo;
SELECT COUNT(*) AS n FROM hfo.triples;
-- | n |
-- | 0 |
