-- answers: worked out from the rows above
-- @write ours.yaml
-- > systems: {ODOO: Odoo}
-- > ledgers: {FA: Fixed assets}
-- > datasets:
-- >   - name: FA-ASSET
-- >     identity: [ASSET_ID]
-- >     columns: [{name: ASSET_ID, type: id}, {name: COST, type: money}]
-- @write terms.rdf
-- > <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#">
-- >   <owl:Class rdf:about="urn:terms:Asset"><rdfs:label>asset</rdfs:label></owl:Class>
-- > </rdf:RDF>
CREATE ONTOLOGY ours FROM 'ours.yaml';
CREATE ONTOLOGY terms FROM 'terms.rdf';
CREATE TABLE assets (id INT PRIMARY KEY, cost DECIMAL(9,2));
CREATE MAPPING assets FROM assets TO 'ODOO-FA-ASSET' (ASSET_ID = id, COST = cost);
INSERT INTO assets VALUES (1, 10);

-- @restart
INSERT INTO assets VALUES (2, 20);
UPDATE assets SET cost = 15 WHERE id = 1;
SELECT asset_id, cost, row_id FROM hfo.fa_asset;
-- | asset_id | cost    | row_id |
-- | 1        | 15.0000 | 1      |
-- | 2        | 20.0000 | 2      |
SELECT hfo_key, value FROM hfo_changes('ODOO-FA-ASSET') WHERE hfo_key LIKE '%COST' ORDER BY seq;
-- | hfo_key                     | value   |
-- | INSERT-ODOO-FA-ASSET-1-COST | 10.0000 |
-- | INSERT-ODOO-FA-ASSET-2-COST | 20.0000 |
-- | CHANGE-ODOO-FA-ASSET-1-COST | 15.0000 |
SELECT label FROM hfo.classes WHERE iri = 'urn:terms:Asset';
-- | label |
-- | asset |
