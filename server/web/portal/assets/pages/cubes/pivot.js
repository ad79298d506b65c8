// Reads a layout's cells and arranges them in rows and columns. No figure is computed here.
import { query } from "../../lib/api.js";
import { fieldOf } from "./catalog.js";
import { pivotStatement } from "./statement.js";

/** @typedef {import("../../lib/api.js").Cell} Cell */
/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Member} Member */
/** A row or a column. A total has fewer members than its axis has fields. @typedef {{number: number, members: Member[], isTotal: boolean}} Heading */
/**
 * @typedef {object} Pivot
 * @property {Layout} layout
 * @property {Heading[]} rows
 * @property {Heading[]} columns
 * @property {import("../../lib/api.js").Column[]} measures
 * @property {(row: Heading, column: Heading) => Cell[] | undefined} figures
 * @property {boolean} truncated
 * @property {number} seconds
 */

export const MAX_CELLS = 5000;
export const MAX_COLUMNS = 100;

/** @param {import("./catalog.js").Cube} cube @param {Layout} layout @param {AbortSignal} signal @returns {Promise<Pivot>} */
export async function loadPivot(cube, layout, signal) {
  const { sql, params } = pivotStatement(cube, layout, MAX_COLUMNS + 1);
  const result = await query(sql, { params, signal, maxRows: MAX_CELLS });
  const firstOfColumns = 2 + 2 * layout.rows.length;
  const firstMeasure = firstOfColumns + 2 * layout.columns.length;

  /** @param {Cell[]} cells @param {number} numberAt @param {string[]} fields @param {number} first @returns {Heading} */
  function headingOf(cells, numberAt, fields, first) {
    const members = fields.flatMap((field, i) => {
      const [value, detail] = cells.slice(first + 2 * i);
      return fieldOf(cube, field).tree ? [{ field, value, label: detail }] : Number(detail) ? [] : [{ field, value }];
    });
    return { number: Number(cells[numberAt]), members, isTotal: members.length < fields.length };
  }
  // A result that was cut short may stop within a row.
  const whole = result.truncated ? result.rows.filter((cells) => cells[0] !== result.rows[result.rows.length - 1][0]) : result.rows;
  const rows = distinct(whole.map((cells) => headingOf(cells, 0, layout.rows, 2)));
  const columns = distinct(whole.map((cells) => headingOf(cells, 1, layout.columns, firstOfColumns)));
  const figures = new Map(whole.map((cells) => [`${cells[0]} ${cells[1]}`, cells.slice(firstMeasure)]));
  const shownColumns = leading(columns, MAX_COLUMNS);
  const shownRows = leading(rows, Math.floor(MAX_CELLS / shownColumns.length) - 1);
  return {
    layout, rows: shownRows, columns: shownColumns, measures: result.columns.slice(firstMeasure), seconds: result.seconds,
    figures: (row, column) => figures.get(`${row.number} ${column.number}`),
    truncated: result.truncated || shownRows.length < rows.length || shownColumns.length < columns.length,
  };
}

/** @param {Heading[]} headings */
function distinct(headings) {
  return [...new Map(headings.map((heading) => [heading.number, heading])).values()].sort((a, b) => a.number - b.number);
}

/** The first headings, and the grand total. @param {Heading[]} headings @param {number} count */
function leading(headings, count) {
  return headings.filter((heading) => heading.number <= count || heading.members.length === 0);
}
