import { query, records } from "../../lib/api.js";
import { useEffect, useRef, useState } from "../../vendor/preact.js";
import { closedFormOf, converges, pathsOf, trialsOf } from "./pricing.js";

/** @import { Progress, Result } from "../../lib/api.js" */
/** @import { Declaration, Values } from "./declarations.js" */
/** @typedef {{paths: number, price: number, error: number}} Estimate */
/**
 * @typedef {object} Run
 * @property {string} sql
 * @property {"running" | "done" | "cancelled" | "failed"} state
 * @property {Estimate[]} estimates
 * @property {number} [exact] the closed form
 * @property {Progress} [progress]
 * @property {Result} [result]
 * @property {Error} [error]
 */

const MAX_ROWS = 50_000;

/**
 * @param {Result} result
 * @param {Values} values
 * @returns {Estimate}
 */
function estimateOf(result, values) {
  const [row] = records(result);
  return { paths: Number(row.paths_used ?? pathsOf(values)), price: Number(row.price), error: Number(row.std_error) };
}

/**
 * Runs a form's statement. A new run cancels the last, and so does leaving the page.
 * @param {Declaration} declaration
 * @param {(values: Values) => string} sqlOf
 */
export function useRun(declaration, sqlOf) {
  const [run, setRun] = useState(/** @type {Run | undefined} */ (undefined));
  const controller = useRef(new AbortController());
  useEffect(() => () => controller.current.abort(), []);

  /** @param {Values} values */
  async function start(values) {
    controller.current.abort();
    const { signal } = (controller.current = new AbortController());
    const sql = sqlOf(values);
    const update = (/** @type {Partial<Run>} */ change) => signal.aborted || setRun((last) => last && { ...last, ...change });
    const options = { signal, maxRows: MAX_ROWS, onProgress: (/** @type {Progress} */ progress) => update({ progress }) };
    /** @type {Estimate[]} */
    let estimates = [];
    setRun({ sql, state: "running", estimates });
    try {
      if (converges(declaration, values)) {
        await query(`EXPLAIN ${sql}`, { signal }); // Too many paths are refused now, rather than after hours of trials.
        for (const trial of trialsOf(values)) {
          estimates = [...estimates, estimateOf(await query(sqlOf(trial), options), trial)];
          update({ estimates, progress: undefined, ...(estimates.length === 1 && { exact: await exactPrice(values, signal) }) });
        }
      }
      const result = await query(sql, options);
      if (converges(declaration, values)) {
        update({ estimates: [...estimates, estimateOf(result, values)], ...(!estimates.length && { exact: await exactPrice(values, signal) }) });
      }
      update({ state: "done", result });
    } catch (error) {
      update({ state: "failed", error: /** @type {Error} */ (error) });
    }
  }

  function cancel() {
    controller.current.abort();
    setRun((last) => last && { ...last, state: "cancelled" });
  }
  return { run, start, cancel };
}

/**
 * The closed form is only a comparison, so terms that it refuses do not fail the run.
 * @param {Values} values
 * @param {AbortSignal} signal
 */
async function exactPrice(values, signal) {
  const sql = closedFormOf(values);
  const price = sql && (await query(sql, { signal }).then(({ rows }) => rows[0][0], () => null));
  return typeof price === "number" ? price : undefined;
}
