// What it takes to watch a simulated price settle: the runs that lead up to it, and the value that it should reach.
import { literal } from "./statement.js";

/** @import { Argument, Declaration, Values } from "./declarations.js" */

const DEFAULT_PATHS = 100_000;
const FIRST_PATHS_FOR_A_TARGET = 10_000;
const FEWEST_PATHS = 250;

export const PRICER = "mc_option_price";

/**
 * The table that the pricer takes before its declared arguments.
 * @type {Argument}
 */
export const CONTRACTS = {
  name: "contracts", kind: "table", required: false, positional: true, choices: [], fallback: "", allowed: "",
  description: "prices each row of a table; fill in below only what it has no column for",
};

/**
 * @param {Declaration} declaration
 * @param {Values} values
 */
export const converges = ({ name }, values) => name === PRICER && !values[CONTRACTS.name];

/**
 * How many paths a run takes. Sobol points come in powers of two.
 * @param {Values} values
 */
export function pathsOf({ paths, method, target_error }) {
  const asked = Number(paths || (target_error ? FIRST_PATHS_FOR_A_TARGET : DEFAULT_PATHS));
  return method === "sobol" ? 2 ** Math.ceil(Math.log2(asked)) : asked;
}

/**
 * The smaller runs that come first. Each has half the paths of the next, so together they cost less than the last.
 * @param {Values} values
 */
export function trialsOf(values) {
  /** @type {Values[]} */
  const trials = [];
  for (let paths = pathsOf(values) / 2; paths >= FEWEST_PATHS && Number.isFinite(paths); paths /= 2) {
    trials.unshift({ ...values, paths: String(Math.floor(paths)), target_error: "", greeks: "" });
  }
  return trials;
}

/**
 * A query for the exact price, for the styles that black_scholes() can give.
 * @param {Values} values
 */
export function closedFormOf(values) {
  const [spot, strike, maturity, rate, volatility, dividend, steps] = ["spot", "strike", "maturity", "rate", "volatility", "dividend", "steps"]
    .map((name) => `CAST(${literal({ kind: "number" }, values[name] || "0")} AS DOUBLE)`);
  const side = literal({ kind: "text" }, values.option_type || "call");
  /** @type {(sigma: string, yields: string) => string} */
  const price = (sigma, yields) => `SELECT black_scholes(${spot}, ${strike}, ${maturity}, ${rate}, ${sigma}, ${side}, ${yields})`;
  if (!values.style || values.style === "european") return price(volatility, dividend);
  if (values.style !== "asian_geometric") return undefined;
  // The geometric mean of lognormal fixings is lognormal, with less variance and less drift.
  const variance = `POW(${volatility}, 2) * (${steps} + 1) * (2 * ${steps} + 1) / (6 * POW(${steps}, 2))`;
  const drift = `(${rate} - ${dividend} - POW(${volatility}, 2) / 2) * (${steps} + 1) / (2 * ${steps})`;
  return price(`SQRT(${variance})`, `${rate} - ${drift} - ${variance} / 2`);
}
