import { runScript, texts } from "../../lib/api.js";
import { quoteName } from "../../lib/sql.js";

/** @typedef {"table" | "view" | "live" | "cube" | "hbase"} TableKind */
/** @typedef {{database: string, name: string, kind: TableKind, columns: import("../../lib/api.js").Column[]}} Table */
/** @typedef {{name: string, tables: Table[]}} Database */
/** @typedef {Awaited<ReturnType<typeof loadVocabulary>>} Vocabulary */

const SERVER_DATABASES = ["bourse", "hfo", "information_schema", "mysql", "performance_schema", "sys"];
const KIND_LISTS = /** @type {const} */ ([["live", "SHOW MATERIALIZED VIEWS"], ["cube", "SHOW CUBES"]]);
const MAX_CATALOG_ROWS = 200_000;

/** @param {string} name */
export const isServerDatabase = (name) => SERVER_DATABASES.includes(name);

/**
 * Which tables are materialized views or cubes, by quoted name. Unlike bourse.views, SHOW needs no grant.
 * @param {string[]} databases
 * @param {AbortSignal} signal
 */
async function loadKinds(databases, signal) {
  const lists = databases.flatMap((database) => KIND_LISTS.map(([kind, show]) => ({ database, kind, sql: `${show} FROM ${quoteName(database)}` })));
  const results = lists.length ? await runScript(lists.map(({ sql }) => sql).join(";"), { signal }) : [];
  return new Map(lists.flatMap(({ database, kind }, i) => results[i].rows.map(([name]) => [quoteName(database, String(name)), kind])));
}

/**
 * Everything that the user may see, with the server's own databases last.
 * @param {AbortSignal} signal
 * @returns {Promise<Database[]>}
 */
export async function loadCatalog(signal) {
  const read = (/** @type {string} */ sql) => texts(sql, { signal, maxRows: MAX_CATALOG_ROWS });
  const [databases, tables, columns] = await Promise.all([
    read("SELECT schema_name AS name FROM information_schema.schemata ORDER BY 1"),
    read("SELECT table_schema AS db, table_name AS name, table_type, engine FROM information_schema.tables ORDER BY 2"),
    read("SELECT table_schema AS db, table_name AS name, column_name, column_type FROM information_schema.columns ORDER BY ordinal_position"),
  ]);
  const keyOf = (/** @type {Record<string, string>} */ row) => quoteName(row.db, row.name);
  const columnsOf = Map.groupBy(columns, keyOf);
  const kinds = await loadKinds([...new Set(tables.map(({ db }) => db))].filter((name) => !isServerDatabase(name)), signal);
  /** @type {(row: Record<string, string>) => Table} */
  const describe = (row) => ({
    database: row.db,
    name: row.name,
    kind: kinds.get(keyOf(row)) ?? (row.table_type === "VIEW" ? "view" : ["HBASE", "FEDERATED"].includes(row.engine) ? "hbase" : "table"),
    columns: (columnsOf.get(keyOf(row)) ?? []).map((column) => ({ name: column.column_name, type: column.column_type })),
  });
  const tablesOf = Map.groupBy(tables.map(describe), (table) => table.database);
  return databases
    .map(({ name }) => ({ name, tables: tablesOf.get(name) ?? [] }))
    .sort((a, b) => Number(isServerDatabase(a.name)) - Number(isServerDatabase(b.name)));
}

/**
 * The server's keywords and functions.
 * @param {AbortSignal} signal
 */
export async function loadVocabulary(signal) {
  const [keywords, functions, parameters] = await Promise.all([
    "SELECT word, reserved FROM information_schema.keywords",
    "SELECT name, kind, description, arguments FROM bourse.functions",
    "SELECT function_name, name, default_value, description FROM bourse.function_arguments",
  ].map((sql) => texts(sql, { signal, maxRows: MAX_CATALOG_ROWS })));
  return {
    keywords: keywords.map(({ word }) => word),
    reserved: new Set(keywords.filter(({ reserved }) => reserved === "1").map(({ word }) => word)),
    functions,
    parameters,
  };
}

/**
 * A name as someone would type it: quoted only where it must be.
 * @param {string} name
 * @param {Vocabulary | undefined} vocabulary
 */
export const spell = (name, vocabulary) => (vocabulary && /^[a-z_]\w*$/i.test(name) && !vocabulary.reserved.has(name.toUpperCase()) ? name : quoteName(name));
