import { isNumeric, isQuantity, kindOf } from "./format.js";

/** @import { Result } from "./api.js" */
/**
 * Which columns a chart draws, by name.
 * @typedef {object} ChartSpec
 * @property {"line" | "bar" | "candlestick"} kind
 * @property {string} [x] "" numbers the rows instead.
 * @property {string[]} [y] For a candlestick: open, high, low and close.
 * @property {string} [series] Splits the rows into a line, bar or candlestick chart for each of its values.
 * @property {[string, string] | string[]} [band] The low and high edge of a shaded range.
 * @property {boolean} [logX]
 */
/** @typedef {ChartSpec & {x: string, y: string[], series: string}} FullSpec */

export const CHART_KINDS = /** @type {const} */ (["line", "bar", "candlestick"]);

const CANDLE_PARTS = ["open", "high", "low", "close"];
const MAX_GUESSED_SERIES = 6;
/** Columns share an axis only while the smaller can still be seen beside the larger. */
const MAX_SCALE_RATIO = 8;

/**
 * Fills in what a spec leaves out, or throws the reason why the result cannot be drawn.
 * @param {Pick<Result, "columns" | "rows">} result
 * @param {ChartSpec} spec
 * @returns {FullSpec}
 */
export function guessSpec({ columns, rows }, spec) {
  const names = columns.map(({ name }) => name);
  const missing = [spec.x, spec.series, ...(spec.y ?? []), ...(spec.band ?? [])].find((name) => name && !names.includes(name));
  if (missing) throw new Error(`The result has no column named ${missing}.`);

  /** @param {string} name */
  const cellsOf = (name) => rows.map((row) => row[names.indexOf(name)]);
  const free = columns.filter(({ name }) => name !== spec.series && !spec.y?.includes(name));
  const labels = free.filter((column) => !isQuantity(column));
  const distinct = (/** @type {string} */ name) => new Set(cellsOf(name)).size;
  const time = labels.find((column) => kindOf(column) === "time");
  const firstOfMany = columns.length > (spec.kind === "candlestick" ? 4 : 1) ? free[0] : undefined;
  const along = spec.kind === "bar" ? labels.find(({ name }) => distinct(name) > 1) : (time ?? labels.find(isNumeric));
  const x = spec.x ?? (along ?? labels[0] ?? firstOfMany)?.name ?? "";
  const series = spec.series ?? (x && distinct(x) < rows.length ? labels.find(({ name }) => name !== x && distinct(name) > 1)?.name : "") ?? "";

  const numbers = columns.filter((column) => isNumeric(column) && ![x, series, ...(spec.band ?? [])].includes(column.name));
  const amounts = (numbers.some(isQuantity) ? numbers.filter(isQuantity) : numbers).map(({ name }) => name);
  if (spec.kind === "candlestick") {
    const named = CANDLE_PARTS.flatMap((part) => amounts.find((name) => new RegExp(`(^|[^a-z])(${part}|${part[0]}$)`, "i").test(name)) ?? []);
    const y = spec.y?.length ? spec.y : named;
    if (y.filter(Boolean).length !== 4) throw new Error("A candlestick chart needs numeric columns named open, high, low and close.");
    return { ...spec, x, y, series };
  }
  if (spec.y?.length) return { ...spec, x, y: spec.y, series };
  if (!amounts.length) throw new Error("A chart needs a numeric column.");

  const lead = amounts.find((name) => /^close$/i.test(name)) ?? amounts[0];
  const scaleOf = (/** @type {string} */ name) => cellsOf(name).reduce((/** @type {number} */ most, cell) => Math.max(most, Math.abs(Number(cell))), 0);
  const leadScale = scaleOf(lead);
  const alike = amounts.filter((name) => name === lead || Math.abs(Math.log(scaleOf(name) / leadScale)) < Math.log(MAX_SCALE_RATIO));
  return { ...spec, x, y: series ? [lead] : alike.slice(0, MAX_GUESSED_SERIES), series };
}
