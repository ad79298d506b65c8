// The SQL for a layout. Totals are grouping sets of MEASURE(), so averages, balances and distinct counts are right in each.
import { quoteName, quoteText } from "../../lib/sql.js";
import { fieldOf } from "./catalog.js";

/** @typedef {import("./catalog.js").Cube} Cube */
/** @typedef {import("./catalog.js").Field} Field */
/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("../../lib/api.js").Cell} Cell */
/** Gives the SQL that stands for a text. @typedef {(text: string) => string} Bind */

/** @param {Field} field */
const columnOf = (field) => (field.tree ? "node" : quoteName(field.name));

/** @param {Field} field @param {Cell} value @param {Bind} bind */
function constant(field, value, bind) {
  const text = String(typeof value === "boolean" ? Number(value) : value);
  // As text, a number would be compared through a double.
  if (/^(\w*int|decimal|double|float|year|bit)/i.test(field.type) && /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text)) return text;
  return /^\w*(binary|blob)/i.test(field.type) ? `FROM_BASE64(${bind(text)})` : bind(text);
}

/** @param {string} column @param {Field} field @param {Cell[]} values @param {Bind} bind */
function isAmong(column, field, values, bind) {
  const known = values.filter((value) => value !== null).map((value) => constant(field, value, bind));
  if (known.length === 0) return `${column} IS NULL`;
  const test = known.length === 1 ? `${column} = ${known[0]}` : `${column} IN (${known.join(", ")})`;
  return known.length < values.length ? `(${test} OR ${column} IS NULL)` : test;
}

/** @param {Cube} cube @param {Layout} layout @param {Bind} bind */
function fromAndWhere(cube, layout, bind) {
  const shown = [...layout.rows, ...layout.columns];
  const [tree, second] = cube.fields.filter((field) => field.tree && (shown.includes(field.name) || layout.trail.some((member) => member.field === field.name)));
  if (second) throw new Error("Only one parent-child hierarchy can be shown at a time.");
  const drilled = layout.trail.filter((member) => member.field !== tree?.name).map(({ field, value }) => ({ field, values: [value] }));
  const conditions = [...layout.filters, ...drilled].map(({ field, values }) => isAmong(quoteName(field), fieldOf(cube, field), values, bind));
  let source = quoteName(cube.database, cube.name);
  if (tree) {
    source = `cube_tree(TABLE ${source}, ${quoteText(tree.hierarchy)})`;
    const node = layout.trail.filter((member) => member.field === tree.name).pop();
    if (!node) conditions.push("node_depth = 1");
    else if (shown.includes(tree.name)) conditions.push("node_depth > 1", isAmong("node_parent", tree, [node.value], bind));
    else conditions.push(isAmong("node", tree, [node.value], bind));
  }
  return `FROM ${source}` + (conditions.length > 0 ? `\nWHERE ${conditions.join(" AND ")}` : "");
}

/** Nodes may count with either sign or not at all, so nothing is totalled across them. @param {Field[]} fields */
function groupingOf(fields) {
  const kept = fields.findLastIndex((field) => field.tree) + 1;
  const columns = fields.map(columnOf);
  return [...columns.slice(0, kept), ...(kept < columns.length ? [`ROLLUP (${columns.slice(kept).join(", ")})`] : [])];
}

/** Each subtotal comes after its members. @param {Field[]} fields */
const orderOf = (fields) => fields.flatMap((field) => [`GROUPING(${columnOf(field)})`, columnOf(field)]).join(", ");

/** @param {Cube} cube @param {Layout} layout @param {Bind} bind */
function partsOf(cube, layout, bind) {
  const [rows, columns] = [layout.rows, layout.columns].map((names) => names.map((name) => fieldOf(cube, name)));
  const members = [...rows, ...columns].map((field) => field.tree
    ? "node, MIN(node_name) AS node_name"
    : `${columnOf(field)}, GROUPING(${columnOf(field)}) AS ${quoteName(`all_${field.name}`)}`);
  const measures = layout.measures.map((name) => `MEASURE(${quoteName(name)}) AS ${quoteName(name)}`);
  const groups = [...groupingOf(rows), ...groupingOf(columns)];
  const body = fromAndWhere(cube, layout, bind) + (groups.length > 0 ? `\nGROUP BY ${groups.join(", ")}` : "");
  return { rows, columns, selected: [...members, ...measures].join(",\n       "), body };
}

/** Every cell and total, one to a row, for a person to read or run. @param {Cube} cube @param {Layout} layout */
export function cellsStatement(cube, layout) {
  const { rows, columns, selected, body } = partsOf(cube, layout, quoteText);
  const order = orderOf([...rows, ...columns]);
  return `SELECT ${selected}\n${body}` + (order && `\nORDER BY ${order}`);
}

/**
 * The same, after the numbers of each cell's row and column. The server numbers them, as only it knows which spellings are one member.
 * The grand totals come first, so that they are there when the rest is cut short.
 * @param {Cube} cube @param {Layout} layout @param {number} lastColumn
 */
export function pivotStatement(cube, layout, lastColumn) {
  /** @type {string[]} */
  const params = [];
  const { rows, columns, selected, body } = partsOf(cube, layout, (text) => (params.push(text), "?"));
  /** @param {Field[]} fields */
  const rank = (fields) => `DENSE_RANK() OVER (${fields.length > 0 ? `ORDER BY ${orderOf(fields)}` : ""})`;
  const keepsTotal = columns.length > 0 ? ` OR GROUPING(${columnOf(columns[0])}) = 1` : "";
  const totalsFirst = rows.length > 0 ? `GROUPING(${columnOf(rows[0])}) DESC, ` : "";
  const sql = `SELECT ${rank(rows)} AS \`#row\`, ${rank(columns)} AS \`#column\`, ${selected}\n${body}
QUALIFY \`#column\` <= ${lastColumn}${keepsTotal}\nORDER BY ${totalsFirst}1, 2`;
  return { sql, params };
}
