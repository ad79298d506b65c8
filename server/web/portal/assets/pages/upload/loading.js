import { plural } from "../../lib/format.js";
import { openInConsole } from "../../lib/route.js";
import { quoteName } from "../../lib/sql.js";
import { Failure, ProgressBar } from "../../lib/states.js";
import { html, useState } from "../../vendor/preact.js";

/** @import { Counts, Options, Preview } from "./spool.js" */

const MODES = [["create", "as a new table"], ["append", "adding to its rows"], ["replace", "replacing the table"]];

/** @param {{preview: Preview, disabled: boolean, onLoad: (target: Options) => Promise<void>}} props */
export function LoadForm({ preview, disabled, onLoad }) {
  const [attempt, setAttempt] = useState(/** @type {{busy?: boolean, error?: Error}} */ ({}));
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    setAttempt({ busy: true });
    const target = Object.fromEntries([...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]));
    onLoad(target).catch((error) => setAttempt({ error }));
  }
  return html`
    <form class="panel upload-load" onSubmit=${submit}>
      <div class="toolbar">
        <label>Load into <code>${preview.database}.</code><input name="table" aria-label="Table" defaultValue=${preview.table} required maxlength="64" autocomplete="off" /></label>
        <select name="mode" aria-label="Mode">${MODES.map(([mode, words]) => html`<option value=${mode}>${words}</option>`)}</select>
        ${preview.reject_count > 0 && html`
          <label><input type="checkbox" name="skip_rejects" value="true" required />Leave out ${plural(preview.reject_count, "reject")}</label>`}
        <span class="spacer" />
        ${attempt.busy && html`<${ProgressBar} />`}
        <button class="primary" disabled=${disabled || attempt.busy}>Load ${plural(preview.row_count, "row")}</button>
      </div>
      ${attempt.error && html`<${Failure} error=${attempt.error} />`}
    </form>`;
}

/** @param {{counts: Counts}} props */
export function Loaded({ counts }) {
  const { database, table, row_count, reject_count } = counts;
  return html`
    <div class="panel upload-load" role="status">
      <div class="toolbar">
        <span class="badge ok">Loaded</span>
        <span>${plural(row_count, "row")} into <code>${database}.${table}</code>${reject_count > 0 && `, leaving out ${plural(reject_count, "reject")}`}</span>
        <span class="spacer" />
        <button class="primary" onClick=${() => openInConsole(`SELECT * FROM ${quoteName(database, table)} LIMIT 1000`, database)}>Open in the console</button>
      </div>
    </div>`;
}
