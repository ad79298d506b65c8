import { html, useState } from "../../vendor/preact.js";
import { useLoad } from "../../lib/hooks.js";
import { href } from "../../lib/route.js";
import { Failure } from "../../lib/states.js";
import { FormDialog, Input } from "./form.js";
import { createBoard, fitSize, listBoards, MAX_NAME_LENGTH, saveTiles } from "./store.js";

/** @typedef {{sql: string, database?: string | null, spec: import("../../lib/chart-spec.js").ChartSpec | null}} Shown */

/** A button that saves a query as a tile: a chart if there is a spec, and otherwise a table. @param {Shown} props */
export function AddToDashboard(props) {
  const [isOpen, setOpen] = useState(false);
  const [added, setAdded] = useState({ sql: "", name: "" });
  return html`
    ${added.name && added.sql === props.sql && html`<a role="status" href=${href("dashboards", added.name)}>Added to ${added.name}</a>`}
    <button onClick=${() => setOpen(true)}>Add to dashboard</button>
    ${isOpen && html`<${AddDialog} ...${props} onAdded=${(/** @type {string} */ name) => setAdded({ sql: props.sql, name })} onClose=${() => setOpen(false)} />`}`;
}

/** @param {Shown & {onAdded: (name: string) => void, onClose: () => void}} props */
function AddDialog({ sql, database, spec, onAdded, onClose }) {
  const boards = useLoad(listBoards, []);
  const [picked, setPicked] = useState(/** @type {string | null} */ (null));
  const own = boards.value?.filter((board) => board.mine) ?? [];
  const board = picked === null ? own[0] : own.find((other) => other.name === picked);
  /** @param {(name: string) => string} text */
  async function add(text) {
    const { kind = "table", ...columns } = spec ?? {};
    /** @type {import("./store.js").Tile} */
    const tile = { title: text("title"), sql, database: database || undefined, chart: kind, ...columns, layout: fitSize(undefined) };
    await (board ? saveTiles(board, [...board.tiles, tile]) : createBoard(text("name"), database ?? "", [tile]));
    onAdded(board?.name ?? text("name"));
  }
  return html`
    <${FormDialog} title="Add to dashboard" action="Add" onSubmit=${add} onClose=${onClose}>
      <${Input} label="Title of the tile" name="title" required />
      <label class="field">
        <span>Dashboard</span>
        <select value=${board?.name ?? ""} onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => setPicked(event.currentTarget.value)}>
          ${own.map(({ name }) => html`<option key=${name} value=${name}>${name}</option>`)}
          <option key="" value="">New dashboard…</option>
        </select>
      </label>
      ${!board && html`<${Input} label="Name of the new dashboard" name="name" required maxlength=${MAX_NAME_LENGTH} />`}
      ${boards.error && html`<${Failure} error=${boards.error} />`}
    <//>`;
}
