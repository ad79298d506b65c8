// What the dashboards' dialogs share.
import { html, useState } from "../../vendor/preact.js";
import { Dialog } from "../../lib/dialog.js";
import { Failure } from "../../lib/states.js";

/**
 * A dialog that closes once its form is saved, and stays to show why if it is not.
 * @param {{title: string, action: string, onSubmit: (text: (name: string) => string) => Promise<unknown>, onClose: () => void,
 *   children: import("../../vendor/preact.js").Children}} props
 */
export function FormDialog({ title, action, onSubmit, onClose, children }) {
  const [error, setError] = useState(/** @type {unknown} */ (null));
  const [isSaving, setSaving] = useState(false);
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    setSaving(true);
    onSubmit((name) => String(fields.get(name) ?? "").trim()).then(onClose, setError).finally(() => setSaving(false));
  }
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <form onSubmit=${submit} style="display: grid; gap: 12px; min-width: 340px">
        ${children}
        ${error && html`<${Failure} error=${error} />`}
        <div class="toolbar">
          <span class="spacer" />
          <button type="button" onClick=${onClose}>Cancel</button>
          <button type="submit" class="primary" disabled=${isSaving}>${action}</button>
        </div>
      </form>
    <//>`;
}

/** A labelled input, which takes an input's attributes. @param {{label: string}} props */
export function Input({ label, ...attributes }) {
  return html`<label class="field"><span>${label}</span><input autocomplete="off" ...${attributes} /></label>`;
}
