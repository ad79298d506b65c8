-- answers: worked out from the statements above
CREATE TABLE flows (account VARCHAR(20), amount DECIMAL(18,2));
CREATE ENDPOINT statement AS SELECT amount FROM flows WHERE account = :account;
CREATE USER billing WITH MAX_PATHS_PER_DAY 90000;
GRANT EXECUTE ON ENDPOINT statement TO billing;
INSERT INTO bourse.dashboards (name, shared, database_name, tiles) VALUES ('Flows', TRUE, 'script_portal',
  '[{"title": "By account", "chart": "bar", "sql": "SELECT account, SUM(amount) FROM flows GROUP BY account"}]');
CREATE TOKEN nightly FOR billing ON ENDPOINT statement;
-- | Token | Name    | User    | Host | Endpoint                | Created | Expires |
-- | <any> | nightly | billing | %    | script_portal.statement | <any>   | NULL    |
SELECT price > 0 AS priced FROM mc_option_price(100, 90, 1, 0.05, 0.2, paths => 5000, method => 'plain');
-- | priced |
-- | 1      |

-- @restart
SELECT name, JSON_EXTRACT(tiles, '$[0].title') AS title FROM bourse.dashboards;
-- | name  | title        |
-- | Flows | "By account" |
SELECT SUM(paths) AS paths FROM bourse.usage WHERE user = 'root';
-- | paths |
-- | 5000  |
SELECT resource, allowed FROM bourse.quotas WHERE user = 'billing';
-- | resource          | allowed |
-- | max_paths_per_day | 90000   |
CREATE TOKEN nightly FOR billing;
-- error: 1050
-- @connection billing billing
SELECT name FROM bourse.endpoints;
-- | name      |
-- | statement |
