import { MySQL, SQLDialect, autocompletion, ifNotIn, schemaCompletionSource } from "../../vendor/codemirror.js";
import { spell } from "./catalog.js";
import { statementAt, tokensOf } from "./statements.js";

/** @import { Completion, CompletionSource } from "../../vendor/codemirror.js" */
/** @import { Database, Table, Vocabulary } from "./catalog.js" */

/** The words that information_schema.keywords, which is MySQL's list, leaves out. */
const OWN_KEYWORDS = `ALERT ALERTS ASOF CROSSCHECK CROSSCHECKS CUBES DASHBOARD DIMENSIONS EMIT ENDPOINT ENDPOINTS FILES HBASE HIERARCHY KAFKA
  MAPPING MAPPINGS MATERIALIZED MEASURES ONTOLOGY PAUSE POSTING QUOTA REFRESH RETENTION ROLLUPS SETS SINK SINKS SOURCES TOKEN WATERMARK WEBHOOK`.split(/\s+/);

/** The commonest of MySQL's functions. bourse.functions lists only those that MySQL lacks. */
const MYSQL_FUNCTIONS = `ABS AVG CAST CEILING COALESCE CONCAT CONCAT_WS CONVERT_TZ COUNT CURDATE DATE_ADD DATE_FORMAT DATE_SUB DATEDIFF DENSE_RANK
  EXP EXTRACT FIRST_VALUE FLOOR GREATEST GROUP_CONCAT IFNULL JSON_EXTRACT JSON_OBJECT LAG LAST_DAY LAST_VALUE LEAD LEAST LENGTH LN LOWER MAX MIN NOW
  NTILE NULLIF POWER RANK REGEXP_LIKE ROUND ROW_NUMBER SQRT STDDEV_POP STDDEV_SAMP STR_TO_DATE SUBSTRING SUM TIMESTAMPDIFF TRIM UPPER VAR_SAMP`.split(/\s+/);

const COMMONEST_KEYWORDS = ["SELECT", "FROM", "WHERE", "GROUP", "ORDER", "LIMIT", "JOIN", "CREATE", "INSERT", "TABLE", "SHOW"];

const dialect = SQLDialect.define({ ...MySQL.spec, keywords: `${MySQL.spec.keywords} ${OWN_KEYWORDS.join(" ").toLowerCase()}`, backslashEscapes: true });

/**
 * The function whose parentheses are still open at the end of some tokens.
 * @param {string[]} words
 */
function openCall(words) {
  /** @type {string[]} */
  const calls = [];
  words.forEach((word, i) => (word === "(" ? calls.push(words[i - 1]) : word === ")" && calls.pop()));
  return calls.at(-1);
}

/**
 * Highlighting and completion for the editor.
 * @param {Database[]} databases
 * @param {string} current the database in use
 * @param {Vocabulary} [vocabulary]
 */
export function sqlSupport(databases, current, vocabulary) {
  /** @type {(label: string, type: string, detail?: string) => Completion} */
  const named = (label, type, detail) => ({ label, type, detail, apply: spell(label, vocabulary) });
  const columnsOf = (/** @type {Table} */ table) => table.columns.map(({ name, type }) => named(name, "property", type));
  const escapeDots = (/** @type {string} */ name) => name.replaceAll(".", "\\.");
  const schema = Object.fromEntries(databases.map(({ name, tables }) => [escapeDots(name), {
    self: named(name, "namespace", "database"),
    children: Object.fromEntries(tables.map((table) => [escapeDots(table.name), { self: { ...named(table.name, "class", table.kind), boost: 2 }, children: columnsOf(table) }])),
  }]));

  const tables = databases.flatMap((database) => database.tables);
  /** @type {Completion[]} */
  const fixed = [
    ...[...new Set([...(vocabulary?.keywords ?? []), ...OWN_KEYWORDS])].map((label) => ({ label, type: "keyword", boost: COMMONEST_KEYWORDS.includes(label) ? 1 : -2 })),
    ...MYSQL_FUNCTIONS.map((label) => ({ label, type: "function" })),
    ...(vocabulary?.functions ?? []).map((f) => ({ label: f.name, type: "function", detail: `${f.kind} function`, info: `${f.description}\n\n${f.name}(${f.arguments})` })),
  ];

  /**
   * Keywords and functions, the columns of the tables that the statement names, and the open call's arguments.
   * @type {CompletionSource}
   */
  function unqualified(context) {
    const from = context.matchBefore(/\w+/)?.from ?? (context.explicit ? context.pos : -1);
    if (from < 0 || /[.@]/.test(context.state.sliceDoc(Math.max(0, from - 1), from))) return null;
    const text = context.state.doc.toString();
    const statement = statementAt(text, context.pos) ?? { from: 0, to: 0 };
    const wordsUpTo = (/** @type {number} */ end) => tokensOf(text.slice(statement.from, end)).map(([word]) => word.replace(/^`|`$/g, "").toLowerCase());
    const words = new Set(wordsUpTo(statement.to));
    const inUse = tables.filter(({ database, name }) => words.has(name.toLowerCase()) && (database === current || words.has(database.toLowerCase())));
    const call = openCall(wordsUpTo(from));
    const parameters = vocabulary?.functions.some((f) => f.name === call && f.kind === "table") ? vocabulary.parameters.filter((p) => p.function_name === call) : [];
    const options = [
      ...parameters.map((p) => ({ label: p.name, apply: `${p.name} => `, type: "variable", detail: p.default_value, info: p.description, boost: 4 })),
      ...inUse.flatMap(columnsOf).map((column) => ({ ...column, boost: 3 })),
      ...fixed,
    ];
    return { from, options, validFor: /^\w*$/ };
  }

  const sources = [schemaCompletionSource({ dialect, schema, defaultSchema: current || undefined }), unqualified];
  const override = sources.map((source) => ifNotIn(["String", "LineComment", "BlockComment", "Number"], source));
  // Nothing is chosen at first, so Enter after an alias starts a line instead of replacing it.
  return [dialect.language, autocompletion({ icons: false, selectOnOpen: false, override })];
}
