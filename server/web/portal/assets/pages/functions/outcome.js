import { Chart } from "../../lib/chart.js";
import { CHART_KINDS } from "../../lib/chart-spec.js";
import { formatSeconds, plural } from "../../lib/format.js";
import { Grid } from "../../lib/grid.js";
import { Empty, Failure, ProgressBar } from "../../lib/states.js";
import { html, useState } from "../../vendor/preact.js";
import { ChartControls } from "../console/chart-controls.js";
import { Convergence } from "./convergence.js";

/** @import { ChartSpec } from "../../lib/chart-spec.js" */
/** @import { Run } from "./run.js" */

/**
 * Simulated paths are all numbers, from which no layout can be guessed.
 * @param {import("../../lib/api.js").Result} result
 */
const layoutOf = ({ columns }) => (columns.map(({ name }) => name).join() === "path,step,time,price" ? { x: "time", y: ["price"], series: "path" } : {});

/** @param {{run?: Run, sql: string, returns: string}} props */
export function Outcome({ run, sql, returns }) {
  const [spec, setSpec] = useState(/** @type {ChartSpec | undefined} */ (undefined));
  if (!run) return html`<section class="panel functions-outcome"><${Empty} title="Run it to see the result">It gives ${returns}.<//></section>`;
  const { state, result, error, estimates } = run;
  const priced = estimates.length > 0 && !error;
  return html`
    <section class="panel functions-outcome">
      <header>
        ${result && !priced
          ? html`<div class="tabs">${[undefined, ...CHART_KINDS].map((kind) => html`
              <button aria-pressed=${kind === spec?.kind} onClick=${() => setSpec(kind && { kind, ...layoutOf(result) })}>${kind ?? "grid"}</button>`)}</div>`
          : html`<h2>Result</h2>`}
        ${run.sql !== sql && html`<span class="badge warn">The form has changed since this run</span>`}
        <span class="spacer" />
        <span class="muted" role="status">
          ${state === "running" && html`<${ProgressBar} progress=${run.progress} />`}
          ${state === "cancelled" && "Cancelled"}
          ${result && `${result.truncated ? "The first " : ""}${plural(result.rows.length, "row")} in ${formatSeconds(result.seconds)}`}
        </span>
      </header>
      ${error && html`<${Failure} error=${error} />`}
      ${result?.warnings.map(({ message }) => html`<p class="functions-note functions-warning">${message}</p>`)}
      ${priced && html`<${Convergence} run=${run} />`}
      ${result && (priced || !spec
        ? html`<div class=${priced ? "functions-answer" : "functions-rows"}><${Grid} result=${result} label="Result" /></div>`
        : html`<${ChartControls} result=${result} spec=${spec} onChange=${setSpec} /><${Chart} result=${result} spec=${spec} />`)}
    </section>`;
}
