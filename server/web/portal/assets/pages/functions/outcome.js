import { Chart } from "../../lib/chart.js";
import { CHART_KINDS } from "../../lib/chart-spec.js";
import { formatSeconds, plural } from "../../lib/format.js";
import { Grid } from "../../lib/grid.js";
import { Empty, Failure, ProgressBar } from "../../lib/states.js";
import { html, useState } from "../../vendor/preact.js";
import { Convergence } from "./convergence.js";

/** @import { Run } from "./run.js" */

/** @param {{run?: Run, sql: string, returns: string}} props */
export function Outcome({ run, sql, returns }) {
  const [view, setView] = useState("grid");
  if (!run) return html`<section class="panel functions-outcome"><${Empty} title="Run it to see the result">It gives ${returns}.<//></section>`;
  const { state, result, error, estimates } = run;
  const priced = estimates.length > 0 && !error;
  return html`
    <section class="panel functions-outcome">
      <header>
        ${result && !priced
          ? html`<div class="tabs">${["grid", ...CHART_KINDS].map((name) => html`
              <button aria-pressed=${name === view} onClick=${() => setView(name)}>${name}</button>`)}</div>`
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
      ${result && (priced || view === "grid"
        ? html`<div class=${priced ? "functions-answer" : "functions-rows"}><${Grid} result=${result} label="Result" /></div>`
        : html`<${Chart} result=${result} spec=${{ kind: view }} />`)}
    </section>`;
}
