import { ApiError } from "../../lib/api.js";
import { CHART_KINDS } from "../../lib/chart-spec.js";
import { Chart } from "../../lib/chart.js";
import { formatCount, formatSeconds, plural } from "../../lib/format.js";
import { Grid } from "../../lib/grid.js";
import { Empty, Failure } from "../../lib/states.js";
import { html, useState } from "../../vendor/preact.js";
import { AddToDashboard } from "../dashboards/add.js";
import { ChartControls } from "./chart-controls.js";
import { running, save } from "./session.js";
import { isQuery, tokensOf } from "./statements.js";

/** @import { ScriptResult } from "../../lib/api.js" */
/** @import { ChartSpec } from "../../lib/chart-spec.js" */

const FORMATS = /** @type {const} */ ([["csv", "CSV"], ["xlsx", "xlsx"], ["parquet", "Parquet"]]);
const INTERRUPTED = 1317;

/** @param {{result: ScriptResult}} props */
function Rows({ result }) {
  const [spec, setSpec] = useState(/** @type {ChartSpec | null} */ (null));
  const [saveError, setSaveError] = useState(/** @type {Error | null} */ (null));
  const busy = running.use() !== null;
  return html`
    <header class="toolbar">
      <div class="tabs">
        <button aria-pressed=${!spec} onClick=${() => setSpec(null)}>Grid</button>
        ${CHART_KINDS.map((kind) => html`<button aria-pressed=${spec?.kind === kind} onClick=${() => setSpec({ kind })}>${kind[0].toUpperCase() + kind.slice(1)}</button>`)}
      </div>
      <span class="muted" role="status">${plural(result.rows.length, "row")} · ${formatSeconds(result.seconds)}</span>
      <span class="spacer" />
      ${isQuery(result.sql) && html`
        <span class="muted">Download</span>
        ${FORMATS.map(([format, label]) => html`
          <button disabled=${busy} title="Run the query again, and save all its rows" onClick=${() => save(result, format).then(() => setSaveError(null), setSaveError)}>${label}</button>`)}
        <${AddToDashboard} sql=${result.sql} database=${result.database} spec=${spec} />`}
    </header>
    ${result.truncated && html`<p class="console-notice">Only the first ${formatCount(result.rows.length)} rows are shown, sorted and charted. A download has them all.</p>`}
    ${saveError && html`<${Failure} error=${saveError} />`}
    ${spec ? html`<${ChartControls} result=${result} spec=${spec} onChange=${setSpec} /><${Chart} result=${result} spec=${spec} />` : html`<${Grid} result=${result} />`}`;
}

/** @param {{result: ScriptResult}} props */
const Answer = ({ result }) => html`
  ${result.columns.length
    ? html`<${Rows} result=${result} />`
    : html`<${Empty} title="Done">${plural(result.affected_rows, "row")} affected · ${formatSeconds(result.seconds)}<p>${result.info}</p><//>`}
  ${result.warnings.length > 0 && html`
    <ul class="console-warnings" aria-label="Warnings">
      ${result.warnings.map(({ level, code, message }) => html`<li><b>${level} ${code}</b> ${message}</li>`)}
    </ul>`}`;

/**
 * The answers to a script, and why it stopped, if it did.
 * @param {import("./session.js").Outcome} props
 */
export function Results({ results, error }) {
  const lastWithRows = results.findLastIndex(({ columns }) => columns.length > 0);
  const [shown, setShown] = useState(lastWithRows < 0 ? results.length - 1 : lastWithRows);
  const cancelled = error instanceof ApiError && error.code === INTERRUPTED;
  return html`
    ${error && (cancelled ? html`<p class="console-notice" role="status">Cancelled.</p>` : html`<${Failure} error=${error} />`)}
    ${results.length > (error ? 0 : 1) && html`
      <div class="tabs console-statements" role="group" aria-label="Statements">
        ${error && html`<span class="muted">These ran before it:</span>`}
        ${results.map(({ sql, warnings }, i) => html`
          <button aria-pressed=${i === shown} onClick=${() => setShown(i)}>${i + 1} ${tokensOf(sql)[0]?.[0].toUpperCase()}${warnings.length > 0 && " ⚠"}</button>`)}
      </div>`}
    ${results[shown] && html`<${Answer} key=${shown} result=${results[shown]} />`}`;
}
