import { Empty, Failure, Loading } from "../../lib/states.js";
import { html, useState } from "../../vendor/preact.js";
import { saved } from "./saved.js";

/** @import { Database, Table } from "./catalog.js" */
/** @typedef {{onInsert: (...parts: string[]) => void, onPreview: (table: Table) => void}} Actions */

const KIND_TITLES = { table: "Table", view: "View", live: "Materialized view", cube: "Cube", hbase: "HBase table" };
const MAX_TABLES_SHOWN = 300;

/** @param {Actions & {table: Table, filter: string}} props */
function TableNode({ table, filter, onInsert, onPreview }) {
  const [expanded, setExpanded] = useState(false);
  const byColumn = !matches(table, filter) && table.columns.some((column) => matches(column, filter));
  const columns = table.columns.filter((column) => expanded || (byColumn && matches(column, filter)));
  return html`
    <li>
      <div class="console-node">
        <button class="console-twisty" aria-expanded=${expanded} aria-label="Columns of ${table.name}" onClick=${() => setExpanded(!expanded)} />
        <button class="console-name" title="Insert ${table.name}" onClick=${() => onInsert(table.database, table.name)}>${table.name}</button>
        <button class="console-preview" aria-label="Preview ${table.name}" onClick=${() => onPreview(table)}>Preview</button>
        ${table.kind !== "table" && html`<span class="badge console-${table.kind}" title=${KIND_TITLES[table.kind]}>${table.kind}</span>`}
      </div>
      <ul>
        ${columns.map(({ name, type }) => html`
          <li key=${name} class="console-node console-column">
            <button class="console-name" title="Insert ${name}" onClick=${() => onInsert(name)}>${name}</button>
            <span title=${type}>${type}</span>
          </li>`)}
      </ul>
    </li>`;
}

/** @type {(named: {name: string}, filter: string) => boolean} */
const matches = ({ name }, filter) => name.toLowerCase().includes(filter);

/** @param {Actions & {database: Database, current: boolean, filter: string}} props */
function DatabaseNode({ database, current, filter, ...actions }) {
  const [chosen, setChosen] = useState(/** @type {boolean | null} */ (null));
  const tables = database.tables.filter((table) => [database, table, ...table.columns].some((named) => matches(named, filter)));
  const expanded = filter !== "" || (chosen ?? current);
  if (!tables.length && !matches(database, filter)) return null;
  return html`
    <li>
      <button class="console-node console-database" aria-expanded=${expanded} aria-current=${current} onClick=${() => setChosen(!expanded)}>
        <span class="console-twisty" /><span class="console-name">${database.name}</span><span class="muted">${tables.length}</span>
      </button>
      ${expanded && html`
        <ul>
          ${tables.slice(0, MAX_TABLES_SHOWN).map((table) => html`<${TableNode} key=${table.name} table=${table} filter=${filter} ...${actions} />`)}
          ${tables.length > MAX_TABLES_SHOWN && html`<li class="muted console-column">Filter to see the others</li>`}
          ${tables.length === 0 && html`<li class="muted console-column">No tables</li>`}
        </ul>`}
    </li>`;
}

/** @param {{filter: string, onRecall: (sql: string) => void}} props */
function History({ filter, onRecall }) {
  const entries = (saved().history ?? []).filter(({ sql }) => sql.toLowerCase().includes(filter));
  if (!entries.length) return html`<${Empty} title="Nothing here">Statements that you run in this tab are listed here.<//>`;
  return html`
    <div class="list console-history">
      ${entries.map(({ sql, at }) => html`
        <button key=${sql} title=${sql} onClick=${() => onRecall(sql)}><time class="muted">${new Date(at).toLocaleTimeString()}</time><code>${sql}</code></button>`)}
    </div>`;
}

/** @param {Actions & {catalog: {value?: Database[], error?: Error, reload: () => void}, current: string, onRecall: (sql: string) => void}} props */
export function Sidebar({ catalog, current, onRecall, ...actions }) {
  const [tab, setTab] = useState("Catalog");
  const [typed, setTyped] = useState("");
  const filter = typed.trim().toLowerCase();
  return html`
    <aside class="sidebar console-sidebar">
      <div class="toolbar">
        <div class="tabs">${["Catalog", "History"].map((name) => html`<button aria-pressed=${tab === name} onClick=${() => setTab(name)}>${name}</button>`)}</div>
        <span class="spacer" />
        <button class="quiet" aria-label="Refresh the catalog" title="Refresh the catalog" onClick=${catalog.reload}>↻</button>
      </div>
      <input type="search" aria-label="Filter" placeholder="Filter" value=${typed}
        onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setTyped(event.currentTarget.value)} />
      ${tab === "History" && html`<${History} filter=${filter} onRecall=${onRecall} />`}
      <ul class="console-tree" hidden=${tab !== "Catalog"}>
        ${catalog.value?.map((database) => html`<${DatabaseNode} key=${database.name} database=${database} current=${database.name === current} filter=${filter} ...${actions} />`)}
      </ul>
      ${catalog.error ? html`<${Failure} error=${catalog.error} />` : !catalog.value && html`<${Loading} />`}
    </aside>`;
}
