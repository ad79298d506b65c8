import { formatCount, formatSeconds } from "../../lib/format.js";
import { html } from "../../vendor/preact.js";
import { State, formatRate, isLate, kindLabel, linkTo } from "./figures.js";

/** @import { Stage } from "./flow.js" */

const URGENCY = ["error", "paused", "running", "live"];

/** @param {string} cell */
const count = (cell) => cell && formatCount(Number(cell));

/**
 * The stages that report a state, with those in trouble first, since a large graph can hide them.
 * @param {{stages: Stage[]}} props
 */
export function Roster({ stages }) {
  const listed = stages.filter(({ status }) => status.state).sort((a, b) => URGENCY.indexOf(a.status.state) - URGENCY.indexOf(b.status.state));
  return listed.length > 0 && html`
    <div class="panel pipelines-roster">
      <table class="plain" aria-label="Status">
        <thead><tr>
          <th>Name</th><th>Kind</th><th>State</th>
          ${["Rows/s", "Lag", "Waiting", "Rows", "Rejected"].map((heading) => html`<th class="num">${heading}</th>`)}<th>Error</th>
        </tr></thead>
        <tbody>
          ${listed.map((stage) => {
            const { id, space, database, name, rate, status } = stage;
            return html`<tr key=${id}>
              <td><a href=${linkTo(stage)}>${database}.${name}</a></td><td class="muted">${kindLabel(stage)}</td><td><${State} state=${status.state} /></td>
              <td class="num">${rate !== undefined && formatRate(rate)}</td>
              <td class="num ${isLate(stage) ? "pipelines-late" : ""}">${status.lag_seconds && (Number(status.lag_seconds) ? formatSeconds(Number(status.lag_seconds)) : "0")}</td>
              <td class="num">${count(status.pending)}</td>
              <td class="num">${space !== "table" && count(status.total)}</td>
              <td class="num ${Number(status.rejected) ? "pipelines-late" : ""}">${count(status.rejected)}</td>
              <td class=${status.state === "running" ? "muted" : "down"} title=${status.last_error}>${status.last_error}</td>
            </tr>`;
          })}
        </tbody>
      </table>
    </div>`;
}
