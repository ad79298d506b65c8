import { html, useState } from "../../vendor/preact.js";
import { useLoad } from "../../lib/hooks.js";
import { Empty, Failure } from "../../lib/states.js";
import { runTile } from "./answer.js";
import { Figure } from "./figure.js";
import { FormDialog, Input } from "./form.js";
import { fitSize, TILE_KINDS } from "./store.js";

/** @typedef {import("./store.js").Tile} Tile */
/** @typedef {{currentTarget: HTMLInputElement}} Edit */

/** Edits a tile, or makes one, beside a preview. @param {{tile?: Tile, database: string, onSave: (tile: Tile) => Promise<unknown>, onClose: () => void}} props */
export function TileEditor({ tile, database, onSave, onClose }) {
  const [draft, setDraft] = useState(/** @type {Tile} */ (tile ?? { title: "", sql: "", chart: "table", layout: fitSize(undefined) }));
  const preview = useLoad(async (signal) => (draft.sql ? runTile(draft.sql, draft.database || database, signal) : null), [draft.sql, draft.database]);
  /** @param {Partial<Tile>} part */
  const change = (part) => setDraft((old) => ({ ...old, ...part }));
  /** @param {(text: string) => Partial<Tile>} partOf */
  const onChange = (partOf) => (/** @type {Edit} */ event) => change(partOf(event.currentTarget.value.trim()));
  /** @param {(name: string) => string} text */
  function save(text) {
    const layout = !tile && draft.chart === "number" ? { width: 3, height: 2 } : draft.layout;
    return onSave({ ...draft, title: text("title"), sql: text("sql"), layout });
  }
  function figure() {
    if (preview.error) return html`<${Failure} error=${preview.error} />`;
    return preview.value ? html`<${Figure} tile=${draft} result=${preview.value} />` : html`<${Empty} title="Preview">It appears when you leave the query.<//>`;
  }
  return html`
    <${FormDialog} title=${tile ? "Edit tile" : "Add tile"} action="Save" onSubmit=${save} onClose=${onClose}>
      <div class="dashboards-fields">
        <${Input} label="Title" name="title" required defaultValue=${tile?.title} />
        <${Input} label="Database" name="database" placeholder=${database} defaultValue=${tile?.database} onChange=${onChange((text) => ({ database: text || undefined }))} />
      </div>
      <label class="field">
        <span>Query</span>
        <textarea name="sql" class="mono" rows="6" required spellcheck=${false} defaultValue=${tile?.sql} onChange=${onChange((sql) => ({ sql }))} />
      </label>
      <div class="tabs" role="group" aria-label="Kind of tile">
        ${TILE_KINDS.map((chart) => html`
          <button type="button" name=${chart} aria-pressed=${draft.chart === chart} onClick=${() => change({ chart })}>${chart[0].toUpperCase() + chart.slice(1)}</button>`)}
      </div>
      <div class="dashboards-fields" hidden=${draft.chart === "number" || draft.chart === "table"}>
        <${Input} label="X column" placeholder="automatic" defaultValue=${tile?.x} onChange=${onChange((x) => ({ x: x || undefined }))} />
        <${Input} label="Y columns, with commas" placeholder="automatic" defaultValue=${tile?.y?.join(", ")}
          onChange=${onChange((y) => ({ y: y ? y.split(/\s*,\s*/) : undefined }))} />
        <${Input} label="Series column" placeholder="automatic" defaultValue=${tile?.series} onChange=${onChange((series) => ({ series: series || undefined }))} />
      </div>
      <div class="panel dashboards-preview">${figure()}</div>
    <//>`;
}
