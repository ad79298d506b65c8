import { guessSpec } from "../../lib/chart-spec.js";
import { isNumeric } from "../../lib/format.js";
import { html, useMemo } from "../../vendor/preact.js";

/** @import { Result } from "../../lib/api.js" */
/** @import { ChartSpec } from "../../lib/chart-spec.js" */

const CANDLE_LABELS = ["Open", "High", "Low", "Close"];

/**
 * Shows which columns were guessed for a chart, and lets the user choose others.
 * @param {{result: Result, spec: ChartSpec, onChange: (spec: ChartSpec) => void}} props
 */
export function ChartControls({ result, spec, onChange }) {
  const names = result.columns.map(({ name }) => name);
  const numbers = result.columns.filter(isNumeric).map(({ name }) => name);
  const { x = "", y = [], series = "" } = useMemo(() => {
    try {
      return guessSpec(result, spec);
    } catch {
      // The chart itself gives the reason.
      return spec;
    }
  }, [result, spec]);

  /** @type {(label: string, value: string, options: string[], change: (name: string) => Partial<ChartSpec>) => import("../../vendor/preact.js").Children} */
  const picker = (label, value, options, change) => html`
    <label>${label}
      <select value=${value} onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => onChange({ ...spec, ...change(event.currentTarget.value) })}>
        ${["", ...options].map((name) => html`<option value=${name}>${name || "none"}</option>`)}
      </select>
    </label>`;
  /** @param {string} name */
  const toggle = (name) => onChange({ ...spec, x, y: y.includes(name) ? y.filter((other) => other !== name) : [...y, name] });

  return html`
    <div class="toolbar console-chart-controls">
      ${picker("Along", x, names, (name) => ({ x: name }))}
      ${picker("Split by", series, names, (name) => ({ series: name }))}
      ${spec.kind === "candlestick"
        ? CANDLE_LABELS.map((label, i) => picker(label, y[i] ?? "", numbers, (name) => ({ y: CANDLE_LABELS.map((_, j) => (j === i ? name : (y[j] ?? ""))) })))
        : html`
          <div class="tabs" role="group" aria-label="Values">
            ${numbers.filter((name) => name !== x && name !== series).map((name) => html`<button aria-pressed=${y.includes(name)} onClick=${() => toggle(name)}>${name}</button>`)}
          </div>`}
    </div>`;
}
