-- answers: worked out from the files below
-- @write onto/a.rdf
-- > <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
-- >   xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xml:base="http://example.org/a">
-- >   <owl:Class rdf:ID="Bill"><rdfs:label xml:lang="fr">facture</rdfs:label><rdfs:label xml:lang="en-US">bill</rdfs:label></owl:Class>
-- > </rdf:RDF>
-- @write onto/deeper/b.owl
-- > <owl:Class xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
-- >   rdf:about="http://example.org/a#Bill" owl:deprecated="true"/>
-- @write onto/notes.txt
-- > not an ontology
CREATE ONTOLOGY small FROM 'onto';
-- affected: 4
SELECT name, label, deprecated FROM hfo.classes WHERE ontology = 'small';
-- | name | label | deprecated |
-- | Bill | bill  | 1          |
CREATE ONTOLOGY SMALL FROM 'onto/a.rdf';
-- error: 1050 already exists
CREATE ONTOLOGY IF NOT EXISTS small FROM 'absent.rdf';
CREATE ONTOLOGY hfo FROM 'onto/a.rdf';
-- error: 1210 is the one that Bourse ships
DROP ONTOLOGY hfo;
-- error: 1210 is the one that Bourse ships
CREATE ONTOLOGY other FROM 'absent/*.rdf';
-- error: 29 No file matches
CREATE OR REPLACE ONTOLOGY small FROM 'onto/*';
-- error: 1210 Cannot load 'onto/notes.txt': line 2
SHOW ONTOLOGIES;
-- | Name  | Triples |
-- | small | 4       |
CREATE OR REPLACE ONTOLOGY small FROM 'onto/a.rdf', 'onto/*.rdf';
-- affected: 3
SHOW CREATE ONTOLOGY small;
-- | Ontology | Create Ontology                                         |
-- | small    | CREATE ONTOLOGY `small` FROM 'onto/a.rdf', 'onto/*.rdf' |
DELETE FROM hfo.triples;
-- error: 1288
DROP TABLE hfo.classes;
-- error: 1044

CREATE USER clerk;
GRANT CREATE ON hfo.* TO clerk;
-- @connection clerk clerk
CREATE ONTOLOGY mine FROM 'onto/a.rdf';
-- error: 1227 FILE
DROP ONTOLOGY small;
-- error: 1044
SELECT * FROM hfo.triples;
-- error: 1142
SHOW CREATE ONTOLOGY small;
-- error: 1142

-- @connection main
DROP ONTOLOGY small;
DROP ONTOLOGY small;
-- error: 1305
DROP ONTOLOGY IF EXISTS small;
SELECT name, action FROM bourse.schema_changes WHERE kind = 'ontology' ORDER BY changed_at;
-- | name  | action |
-- | small | create |
-- | small | alter  |
-- | small | drop   |
