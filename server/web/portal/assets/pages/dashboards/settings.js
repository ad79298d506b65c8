// The dialogs that make, change and delete a dashboard.
import { html } from "../../vendor/preact.js";
import { navigate } from "../../lib/route.js";
import { FormDialog, Input } from "./form.js";
import { createBoard, deleteBoard, MAX_NAME_LENGTH, saveSettings } from "./store.js";

/** @typedef {import("./store.js").Board} Board */
/** @typedef {{onSaved: () => void, onClose: () => void}} Closing */

/** Makes a dashboard, which is empty or a copy. @param {Closing & {original?: Board}} props */
export function NewBoardDialog({ original, onSaved, onClose }) {
  /** @param {(name: string) => string} text */
  async function create(text) {
    await createBoard(text("name"), text("database"), original?.tiles ?? []);
    onSaved();
    navigate("dashboards", text("name"));
  }
  return html`
    <${FormDialog} title=${original ? "Copy dashboard" : "New dashboard"} action="Create" onSubmit=${create} onClose=${onClose}>
      <${Naming} board=${original} />
    <//>`;
}

/** @param {Closing & {board: Board}} props */
export function SettingsDialog({ board, onSaved, onClose }) {
  /** @param {(name: string) => string} text */
  async function save(text) {
    await saveSettings(board, { name: text("name"), database: text("database"), shared: text("shared") !== "" });
    onSaved();
    navigate("dashboards", text("name"), board.owner);
  }
  return html`
    <${FormDialog} title="Rename or share" action="Save" onSubmit=${save} onClose=${onClose}>
      <${Naming} board=${board} />
      <label><input type="checkbox" name="shared" defaultChecked=${board.shared} /> Share with every user</label>
      <span class="muted">They see its queries, which run with their own privileges.</span>
    <//>`;
}

/** @param {Closing & {board: Board}} props */
export function DeleteDialog({ board, onSaved, onClose }) {
  async function remove() {
    await deleteBoard(board);
    onSaved();
    navigate("dashboards");
  }
  return html`<${FormDialog} title="Delete dashboard" action="Delete" onSubmit=${remove} onClose=${onClose}>Delete “${board.name}” and its tiles?<//>`;
}

/** @param {{board?: Board}} props */
function Naming({ board }) {
  return html`
    <${Input} label="Name" name="name" required pattern=".*\\S.*" maxlength=${MAX_NAME_LENGTH} defaultValue=${board?.name} />
    <${Input} label="Default database of its queries" name="database" defaultValue=${board?.database} />`;
}
