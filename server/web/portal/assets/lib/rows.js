import { kindOf, placesOf, toUnits } from "./format.js";

/** @import { Cell, Column } from "./api.js" */

const collator = new Intl.Collator("en", { sensitivity: "base" });

/**
 * Sorts a copy of the rows by one column, exactly, with NULL first as in SQL.
 * @param {Cell[][]} rows
 * @param {Column[]} columns
 * @param {number} index
 * @param {boolean} [descending]
 */
export function sortRows(rows, columns, index, descending = false) {
  const kind = kindOf(columns[index]);
  const exact = kind === "decimal" || kind === "integer";
  const places = exact ? rows.reduce((most, row) => Math.max(most, placesOf(String(row[index]))), 0) : 0;
  const keys = rows.map(({ [index]: cell }) => (exact && cell !== null ? toUnits(String(cell), places) : cell));
  const collated = kind === "text" && !/^time/i.test(columns[index].type);
  if (kind === "text" && !collated) keys.forEach((time, i) => (keys[i] = time === null ? null : Number(String(time).replaceAll(":", ""))));
  /** @type {(a: Cell | bigint, b: Cell | bigint) => number} */
  const compare = (a, b) => {
    if (a === null || b === null) return Number(b === null) - Number(a === null);
    return collated ? collator.compare(String(a), String(b)) : Number(a > b) - Number(a < b);
  };
  return [...rows.keys()].sort((i, j) => (descending ? compare(keys[j], keys[i]) : compare(keys[i], keys[j]))).map((i) => rows[i]);
}

/**
 * Cells as a spreadsheet pastes them. Text that it would take for a formula gets a leading apostrophe.
 * @param {Cell[][]} rows
 * @param {(column: number) => boolean} isNumber
 */
export function tabSeparated(rows, isNumber) {
  /** @type {(cell: Cell, column: number) => string} */
  const field = (cell, column) => {
    const text = String(cell ?? "");
    const inert = !isNumber(column) && /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
    return /["\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  return rows.map((row) => row.map(field).join("\t")).join("\n");
}
