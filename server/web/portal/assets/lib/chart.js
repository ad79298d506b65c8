import { init } from "../vendor/echarts.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact.js";
import { MAX_SERIES, chartOption, groupRows } from "./chart-option.js";
import { guessSpec } from "./chart-spec.js";
import { useSize } from "./hooks.js";
import { Empty } from "./states.js";

/** @import { Result } from "./api.js" */
/** @import { ChartSpec, FullSpec } from "./chart-spec.js" */

/** @param {{result: Pick<Result, "columns" | "rows">, spec: ChartSpec}} props */
export function Chart({ result, spec }) {
  const full = useMemo(() => {
    try {
      return guessSpec(result, spec);
    } catch (error) {
      return /** @type {Error} */ (error);
    }
  }, [result, JSON.stringify(spec)]);
  if (full instanceof Error) return html`<${Empty} title="Nothing to draw">${full.message}<//>`;
  if (!result.rows.length) return html`<div class="empty">No rows</div>`;
  return html`<${Drawing} key=${JSON.stringify([full.kind, full.x])} result=${result} spec=${full} />`;
}

/** @param {WheelEvent} event */
const leaveWheelToPage = (event) => event.shiftKey || event.stopPropagation();

/**
 * New rows update the chart in place, which keeps its zoom and the series hidden from its legend.
 * @param {{result: Pick<Result, "columns" | "rows">, spec: FullSpec}} props
 */
function Drawing({ result, spec }) {
  const canvas = useRef(/** @type {HTMLElement | null} */ (null));
  const chart = useRef(/** @type {ReturnType<typeof init> | null} */ (null));
  const size = useSize(canvas);
  const [picked, setPicked] = useState("");
  const groups = useMemo(() => [...groupRows(result, spec)].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true })), [result, spec]);
  const oneAtATime = Boolean(spec.series) && (spec.kind === "candlestick" || groups.length > MAX_SERIES);
  const current = groups.find(([name]) => name === picked) ?? groups[0];

  useLayoutEffect(() => {
    chart.current = init(canvas.current);
    return () => chart.current?.dispose();
  }, []);
  useLayoutEffect(() => chart.current?.resize(), [size]);
  useLayoutEffect(() => {
    chart.current?.setOption(chartOption(result.columns, oneAtATime ? [current] : groups, spec), { replaceMerge: ["series"] });
  }, [groups, current]);

  return html`
    <div class="chart" onWheelCapture=${leaveWheelToPage}>
      <div class="chart-canvas" ref=${canvas} role="img" aria-label="${spec.kind} chart of ${spec.y.join(", ")} by ${spec.x || "row"}" />
      ${oneAtATime && html`
        <select aria-label=${spec.series} value=${current[0]} onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => setPicked(event.currentTarget.value)}>
          ${groups.map(([name]) => html`<option key=${name} value=${name}>${name}</option>`)}
        </select>`}
    </div>`;
}
