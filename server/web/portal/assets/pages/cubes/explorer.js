import { html, useMemo, useState } from "../../vendor/preact.js";
import { download } from "../../lib/api.js";
import { formatCount, formatSeconds } from "../../lib/format.js";
import { useLoad } from "../../lib/hooks.js";
import { navigate, openInConsole } from "../../lib/route.js";
import { Empty, Failure, Loading } from "../../lib/states.js";
import { Breadcrumbs, Fields, Shelves } from "./controls.js";
import { FilterDialog } from "./filter.js";
import { drillDown, readLayout, withFilter } from "./layout.js";
import { loadPivot, MAX_CELLS, MAX_COLUMNS } from "./pivot.js";
import { cellsStatement } from "./statement.js";
import { PivotTable } from "./table.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./catalog.js").Cube} Cube */

/** The layout is kept in the page's address, so Back undoes a move and a link shares it. @param {{cube: Cube, address?: string, cubeList: import("../../vendor/preact.js").VNode}} props */
export function Explorer({ cube, address, cubeList }) {
  const layout = useMemo(() => readLayout(cube, address), [cube, address]);
  const [filtering, setFiltering] = useState("");
  const [showsSql, setShowsSql] = useState(false);
  const [downloadError, setDownloadError] = useState(/** @type {unknown} */ (null));
  const loaded = useLoad(async (signal) => (layout.measures.length > 0 ? loadPivot(cube, layout, signal) : null), [layout]);
  const pivot = loaded.error ? null : loaded.value;
  const sql = pivot && cellsStatement(cube, pivot.layout);

  /** @param {Layout} next */
  function onChange(next) {
    setFiltering("");
    navigate("cubes", cube.database, cube.name, JSON.stringify(next));
  }
  /** @param {"csv" | "xlsx"} format */
  function save(format) {
    setDownloadError(null);
    if (sql) download(sql, format, `${cube.name}.${format}`, {}).catch(setDownloadError);
  }
  function body() {
    if (loaded.error) return html`<${Failure} error=${loaded.error} retry=${loaded.reload} />`;
    if (layout.measures.length === 0) return html`<${Empty} title="No measure is chosen">Tick one or more on the left.<//>`;
    if (!pivot) return html`<${Loading} />`;
    if (pivot.rows.every((row) => row.isTotal)) return html`<${Empty} title="No cells here">The cube has nothing under these filters and members.<//>`;
    return html`<${PivotTable} cube=${cube} pivot=${pivot}
      onDrill=${(/** @type {import("./layout.js").Member[]} */ members) => onChange(drillDown(cube, pivot.layout, members))} />`;
  }

  const controls = { cube, layout, onChange, onFilter: setFiltering };
  return html`
    <div class="split">
      <aside class="sidebar">${cubeList}<${Fields} ...${controls} /></aside>
      <div class="page cubes-page">
        <div class="toolbar">
          <h1>${cube.name}</h1>
          <span class="muted">${cube.database}${pivot && ` · ${formatSeconds(pivot.seconds)}`}</span>
          <span class="spacer" />
          <button onClick=${loaded.reload}>Refresh</button>
          <button aria-pressed=${showsSql} onClick=${() => setShowsSql(!showsSql)}>SQL</button>
          <button disabled=${!sql} onClick=${() => sql && openInConsole(sql, cube.database)}>Open in console</button>
          <button disabled=${!sql} aria-label="Download CSV" onClick=${() => save("csv")}>↓ CSV</button>
          <button disabled=${!sql} aria-label="Download xlsx" onClick=${() => save("xlsx")}>↓ xlsx</button>
        </div>
        <${Shelves} ...${controls} />
        <${Breadcrumbs} ...${controls} />
        ${showsSql && sql && html`<pre class="cubes-sql mono">${sql}</pre>`}
        ${downloadError && html`<${Failure} error=${downloadError} />`}
        ${pivot?.truncated && html`
          <p class="cubes-notice" role="status">
            Only part is shown: at most ${formatCount(MAX_CELLS)} cells in ${MAX_COLUMNS} columns. Totals count everything. Filter, or download it all.
          </p>`}
        <div class="cubes-result" aria-busy=${loaded.loading || (pivot && pivot.layout !== layout) ? "true" : "false"}>${body()}</div>
      </div>
      ${filtering && html`
        <${FilterDialog} cube=${cube} field=${filtering} values=${layout.filters.find((filter) => filter.field === filtering)?.values ?? []}
          onApply=${(/** @type {import("../../lib/api.js").Cell[]} */ values) => onChange(withFilter(layout, filtering, values))} onClose=${() => setFiltering("")} />`}
    </div>`;
}
