import { Chart } from "../../lib/chart.js";
import { formatCount, formatNumber } from "../../lib/format.js";
import { html, useMemo } from "../../vendor/preact.js";

/** @import { Run } from "./run.js" */

const Z_95 = 1.96;
const COLUMNS = [{ name: "paths", type: "bigint" }, ...["price", "95% low", "95% high", "closed form"].map((name) => ({ name, type: "double" }))];

/** @param {{label: string, children: import("../../vendor/preact.js").Children}} props */
const Stat = ({ label, children }) => html`<div class="stat"><b>${children}</b><span>${label}</span></div>`;

/** @param {{run: Run}} props */
export function Convergence({ run: { estimates, exact, state } }) {
  const result = useMemo(() => ({
    columns: COLUMNS,
    rows: estimates.map(({ paths, price, error }) => [paths, price, price - Z_95 * error, price + Z_95 * error, exact ?? null]),
  }), [estimates, exact]);
  const { paths, price, error } = estimates[estimates.length - 1];
  // Two digits of the error show, and the price is given to the same place.
  const places = error > 0 ? Math.min(Math.max(1 - Math.floor(Math.log10(error)), 2), 10) : 6;
  const rounded = (/** @type {number} */ value) => formatNumber(value.toFixed(places));
  const spec = { kind: "line", x: "paths", y: exact === undefined ? ["price"] : ["price", "closed form"], series: "", band: ["95% low", "95% high"], logX: true };
  return html`
    <div class="functions-stats">
      <${Stat} label=${state === "done" ? "price" : "price so far"}>${rounded(price)}<//>
      <${Stat} label="95% band">± ${rounded(Z_95 * error)}<//>
      <${Stat} label="paths">${formatCount(paths)}<//>
      ${exact !== undefined && html`
        <${Stat} label="closed form">${rounded(exact)}<//>
        ${error > 0 && html`<${Stat} label="standard errors apart">${(Math.abs(price - exact) / error).toFixed(1)}<//>`}`}
    </div>
    <${Chart} result=${result} spec=${spec} />
    <p class="functions-note muted">Each point is a run on the same seed, shaded with its 95% band. The last is the statement itself.</p>`;
}
