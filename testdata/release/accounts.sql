-- answers: worked out from the grants above
CREATE TABLE shared (n INT);
CREATE TABLE private (n INT);
INSERT INTO shared VALUES (7);
CREATE ROLE analyst;
GRANT SELECT ON shared TO analyst;
CREATE USER clerk IDENTIFIED BY 'kept';
GRANT analyst TO clerk;
GRANT INSERT ON shared TO clerk;

-- @restart
-- @connection wrong clerk another
-- error: 1045
GRANT SELECT ON private TO analyst;
-- @connection clerk clerk kept
INSERT INTO script_accounts.shared VALUES (8);
SELECT SUM(n) AS total FROM script_accounts.shared;
-- | total |
-- | 15    |
INSERT INTO script_accounts.private VALUES (1);
-- error: 1142
