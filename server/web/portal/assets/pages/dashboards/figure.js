import { html, useMemo } from "../../vendor/preact.js";
import { Chart } from "../../lib/chart.js";
import { formatCell, isNumeric } from "../../lib/format.js";
import { Grid } from "../../lib/grid.js";
import { Empty } from "../../lib/states.js";

/** @typedef {import("../../lib/api.js").Result} Result */

/** Draws a result as its tile asks. @param {{tile: import("./store.js").Tile, result: Result}} props */
export function Figure({ tile, result }) {
  const { chart, x, y, series } = tile;
  const spec = useMemo(() => ({ kind: chart, x, y, series }), [JSON.stringify([chart, x, y, series])]);
  if (result.rows.length === 0) return html`<${Empty} title="No rows" />`;
  if (chart === "number") return html`<${Headline} result=${result} />`;
  return chart === "table" ? html`<${Grid} result=${result} label=${tile.title} />` : html`<${Chart} result=${result} spec=${spec} />`;
}

/** The first row's first number, large, over its other cells. @param {{result: Result}} props */
function Headline({ result: { columns, rows } }) {
  const lead = Math.max(columns.findIndex(isNumeric), 0);
  /** @param {number} i */
  function cell(i) {
    const text = formatCell(rows[0][i], columns[i]);
    const isMove = /change/i.test(columns[i].name) && isNumeric(columns[i]) && /[1-9]/.test(text);
    return isMove ? html`<span class=${text.startsWith("-") ? "down" : "up"}>${text.startsWith("-") ? text : `+${text}`}</span>` : html`<span>${text}</span>`;
  }
  return html`
    <div class="dashboards-number">
      <b>${cell(lead)}</b>
      <p>
        ${columns.map((column, i) => i !== lead && html`<span><span class="muted">${column.name}</span> ${cell(i)}</span>`)}
        ${rows.length > 1 && html`<span class="muted">the first of several rows</span>`}
      </p>
    </div>`;
}
