import { query, texts } from "../../lib/api.js";
import { useLoad } from "../../lib/hooks.js";
import { quoteName } from "../../lib/sql.js";

/** @import { Declaration, Values } from "./declarations.js" */
/** @import { Example } from "./example.js" */
/** @typedef {{tables: {group: string, label: string, sql: string}[], columns: string[]}} Pickers */

const TABLES = `SELECT table_schema, table_name FROM information_schema.tables
  WHERE table_schema NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys', 'bourse') ORDER BY 1, 2`;

/**
 * The tables that the user may pass, and the columns of those that the form has now.
 * @param {Declaration} declaration
 * @param {Example} example
 * @param {Values} values
 * @returns {Pickers}
 */
export function usePickers({ args }, example, values) {
  const tableArguments = args.filter(({ kind }) => kind === "table");
  const chosen = tableArguments.flatMap(({ name }) => values[name] || []);
  const stored = useLoad(async (signal) => (tableArguments.length ? texts(TABLES, { signal }) : []), []);
  // A table that cannot be read offers no columns. Running the form says why.
  const headed = useLoad((signal) => Promise.all(chosen.map((table) =>
    query(`${example.prelude}SELECT * FROM ${table} AS t LIMIT 0`, { signal }).then(({ columns }) => columns, () => []))), [chosen.join()]);
  return {
    tables: [
      ...example.tables.map((sql) => ({ group: "The example's rows", label: `${sql} (sample)`, sql })),
      ...(stored.value ?? []).map(({ table_schema: group, table_name: name }) => ({ group, label: `${group}.${name}`, sql: quoteName(group, name) })),
    ],
    columns: [...new Set(headed.value?.flat().map(({ name }) => name))],
  };
}
