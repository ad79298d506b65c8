import { html, useState } from "../../vendor/preact.js";
import { query } from "../../lib/api.js";
import { Dialog } from "../../lib/dialog.js";
import { useLoad } from "../../lib/hooks.js";
import { quoteName } from "../../lib/sql.js";
import { Failure, Loading } from "../../lib/states.js";
import { captionOf } from "./layout.js";

/** @typedef {import("../../lib/api.js").Cell} Cell */

const MAX_MEMBERS = 200;

/** @param {{cube: import("./catalog.js").Cube, field: string, values: Cell[], onApply: (values: Cell[]) => void, onClose: () => void}} props */
export function FilterDialog({ cube, field, values, onApply, onClose }) {
  const [chosen, setChosen] = useState(values);
  const [search, setSearch] = useState("");
  const members = useLoad((signal) => {
    const column = quoteName(field);
    const matching = search && `WHERE LOCATE(?, ${column}) > 0`;
    const sql = `SELECT DISTINCT ${column} FROM ${quoteName(cube.database, cube.name)} ${matching} ORDER BY 1 LIMIT ${MAX_MEMBERS + 1}`;
    return query(sql, { params: search ? [search] : [], maxRows: MAX_MEMBERS, signal });
  }, [search]);
  const listed = [...new Set([...(members.value?.rows.map((row) => row[0]) ?? []), ...chosen])];
  /** @param {Cell} value */
  const toggle = (value) => setChosen(chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value]);
  return html`
    <${Dialog} title=${`Filter ${field}`} onClose=${onClose}>
      <input type="search" aria-label="Search members" placeholder="Search" value=${search}
        onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setSearch(event.currentTarget.value)} />
      <div class="cubes-members">
        ${members.error ? html`<${Failure} error=${members.error} />` : !members.value && html`<${Loading} />`}
        ${listed.map((value) => html`
          <label key=${JSON.stringify(value)} class=${value === null ? "cubes-null" : ""}>
            <input type="checkbox" checked=${chosen.includes(value)} onChange=${() => toggle(value)} /> ${captionOf({ field, value })}
          </label>`)}
        ${members.value?.truncated && html`<p class="muted">These are the first ${MAX_MEMBERS}. Search for others.</p>`}
      </div>
      <div class="toolbar">
        <button onClick=${() => onApply([])}>Show all</button>
        <span class="spacer" />
        <button class="primary" onClick=${() => onApply(chosen)}>Apply</button>
      </div>
    <//>`;
}
