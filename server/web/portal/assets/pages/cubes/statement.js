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

/** The SQL for the fields on one axis. @param {Field[]} fields */
function axisOf(fields) {
  // Nodes may count with either sign or not at all, so nothing is totalled across them.
  const kept = fields.findLastIndex((field) => field.tree) + 1;
  const [plain, totalled] = [fields.slice(0, kept).map(columnOf), fields.slice(kept).map(columnOf)];
  return {
    selected: fields.map((field, i) => field.tree
      ? "node, MIN(node_name) AS node_name"
      : `${columnOf(field)}, ${i < kept ? "0" : `GROUPING(${columnOf(field)})`} AS ${quoteName(`all_${field.name}`)}`),
    groups: totalled.length > 0 ? [...plain, `ROLLUP (${totalled.join(", ")})`] : plain,
    // Each subtotal comes after its members.
    order: [...plain, ...totalled.flatMap((column) => [`GROUPING(${column})`, column])],
    isGrandTotal: kept === 0 && totalled.length > 0 ? `GROUPING(${totalled[0]})` : "",
  };
}

/** @param {string} keyword @param {string[]} items */
const clause = (keyword, items) => (items.length > 0 ? `\n${keyword} ${items.join(", ")}` : "");

/** @param {Cube} cube @param {Layout} layout @param {Bind} bind */
function partsOf(cube, layout, bind) {
  const [rows, columns] = [layout.rows, layout.columns].map((names) => axisOf(names.map((name) => fieldOf(cube, name))));
  const measures = layout.measures.map((name) => `MEASURE(${quoteName(name)}) AS ${quoteName(name)}`);
  const selected = [...rows.selected, ...columns.selected, ...measures].join(",\n       ");
  return { rows, columns, cells: `${selected}\n${fromAndWhere(cube, layout, bind)}${clause("GROUP BY", [...rows.groups, ...columns.groups])}` };
}

/** Every cell and total, one to a row, for a person to read or run. @param {Cube} cube @param {Layout} layout */
export function cellsStatement(cube, layout) {
  const { rows, columns, cells } = partsOf(cube, layout, quoteText);
  return `SELECT ${cells}${clause("ORDER BY", [...rows.order, ...columns.order])}`;
}

/**
 * The same, after the numbers of each cell's row and column. The server numbers them, as only it knows which spellings are one member.
 * The grand totals come first, so that they are there when the rest is cut short.
 * @param {Cube} cube @param {Layout} layout @param {number} lastColumn
 */
export function pivotStatement(cube, layout, lastColumn) {
  /** @type {string[]} */
  const params = [];
  const { rows, columns, cells } = partsOf(cube, layout, (text) => (params.push(text), "?"));
  const [rowNumber, columnNumber] = [rows, columns].map((axis) => `DENSE_RANK() OVER (${clause("ORDER BY", axis.order)})`);
  const sql = `SELECT ${rowNumber} AS \`#row\`, ${columnNumber} AS \`#column\`, ${cells}
QUALIFY \`#column\` <= ${lastColumn}${columns.isGrandTotal && ` OR ${columns.isGrandTotal}`}
ORDER BY ${rows.isGrandTotal && `${rows.isGrandTotal} DESC, `}1, 2`;
  return { sql, params };
}
