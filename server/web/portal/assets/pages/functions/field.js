import { html } from "../../vendor/preact.js";

/** @import { Argument } from "./declarations.js" */
/** @import { Pickers } from "./pickers.js" */

/** @param {string} allowed */
const shortened = (allowed) => allowed.replace(/\b1(0{6,})\b/g, (_, zeros) => `1e${zeros.length}`);

/** @param {{argument: Argument, value?: string, pickers: Pickers, error?: string, onChange: (value: string) => void}} props */
export function Field({ argument, value = "", pickers, error, onChange }) {
  const { name, kind, required, choices, fallback, allowed, description } = argument;
  const id = `argument-${name}`;
  const numeric = kind === "number" || kind === "integer";
  const shared = {
    id, name, value,
    "aria-invalid": Boolean(error),
    "aria-required": required,
    "aria-describedby": `${id}-help`,
    onInput: (/** @type {{currentTarget: HTMLInputElement}} */ event) => onChange(event.currentTarget.value),
  };
  const unset = html`<option value="">${fallback ? `${fallback} (default)` : required ? "Choose…" : "—"}</option>`;
  const control = () => {
    if (choices.length) return html`<select ...${shared}>${unset}${choices.map((choice) => html`<option value=${choice}>${choice}</option>`)}</select>`;
    if (kind === "table") {
      return html`<select ...${shared}>${unset}${[...Map.groupBy(pickers.tables, ({ group }) => group)].map(([group, tables]) => html`
        <optgroup label=${group}>${tables.map(({ label, sql }) => html`<option value=${sql}>${label}</option>`)}</optgroup>`)}</select>`;
    }
    return html`
      <input ...${shared} class=${numeric ? "num" : ""} placeholder=${fallback} autocomplete="off" spellcheck=${false} list="${id}-columns" />
      ${kind === "column" && html`<datalist id="${id}-columns">${pickers.columns.map((column) => html`<option value=${column} />`)}</datalist>`}`;
  };
  const range = numeric && /\d/.test(allowed) ? shortened(allowed.replace(/^a (whole )?number /, "")) : "";
  return html`
    <div class="functions-field">
      <label for=${id}>${name}${required && html`<span class="muted" title="Required"> *</span>`}</label>
      ${control()}
      <small id="${id}-help" class=${error ? "down" : "muted"}>${error ?? [description, range].filter(Boolean).join(" · ")}</small>
    </div>`;
}
