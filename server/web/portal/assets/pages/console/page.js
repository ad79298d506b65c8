import { formatSeconds } from "../../lib/format.js";
import { useLoad } from "../../lib/hooks.js";
import { handedToConsole } from "../../lib/route.js";
import { ProgressBar } from "../../lib/states.js";
import { html, useEffect, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { isServerDatabase, loadCatalog, loadVocabulary, spell } from "./catalog.js";
import { sqlSupport } from "./completion.js";
import { createEditor } from "./editor.js";
import { Examples } from "./examples.js";
import { Results } from "./results.js";
import { isKeepable, keep, saved } from "./saved.js";
import { outcome, run, running, sessionState } from "./session.js";
import { Sidebar } from "./sidebar.js";
import { isQuery } from "./statements.js";

const PREVIEW_ROWS = 1000;

/** The editor's text while another page is shown. Unlike the saved draft, it may be long or hold a password. */
let draft = saved().draft ?? "";

/** @param {string} text */
function keepDraft(text) {
  draft = text;
  keep({ draft: isKeepable(text) ? text : "" });
}

/** @param {string} database */
const chooseDatabase = (database) => sessionState.set({ ...sessionState.get(), database });

function Activity() {
  const task = running.use();
  return task && html`
    <button class="danger" onClick=${task.cancel}>Cancel</button>
    <${ProgressBar} progress=${task.progress} />
    ${task.progress && html`<span class="muted">${formatSeconds((performance.now() - task.startedAt) / 1000)}</span>`}`;
}

export default function Console() {
  const host = useRef(/** @type {HTMLElement | null} */ (null));
  const editor = useRef(/** @type {import("./editor.js").Editor | null} */ (null));
  const catalog = useLoad(loadCatalog, []);
  const { value: vocabulary } = useLoad(loadVocabulary, []);
  const { database, inTransaction } = sessionState.use();
  const last = outcome.use();
  const busy = running.use() !== null;
  const databases = catalog.value ?? [];

  useLayoutEffect(() => {
    editor.current = createEditor(/** @type {HTMLElement} */ (host.current), draft, { onChange: keepDraft, onRun: run });
    editor.current.focus();
    const handed = handedToConsole.get();
    handedToConsole.set(null);
    if (handed?.database) chooseDatabase(handed.database);
    if (handed) editor.current.append(handed.sql);
    return () => editor.current?.destroy();
  }, []);
  useEffect(() => editor.current?.setSupport(sqlSupport(databases, database, vocabulary)), [catalog.value, database, vocabulary]);
  useEffect(() => {
    if (last?.results.some(({ sql }) => !isQuery(sql))) catalog.reload();
  }, [last]);
  useEffect(() => {
    if (database) keep({ database });
    if (database || last) return;
    const own = databases.filter(({ name }) => !isServerDatabase(name)).sort((a, b) => b.tables.length - a.tables.length);
    chooseDatabase((databases.find(({ name }) => name === saved().database) ?? own[0])?.name ?? "");
  }, [catalog.value, database]);

  /** @param {string[]} parts */
  const written = (parts) => parts.slice(parts.length > 1 && parts[0] === database ? 1 : 0).map((part) => spell(part, vocabulary)).join(".");
  /** @param {string} sql */
  function appendAndRun(sql) {
    editor.current?.append(sql);
    run(sql);
  }

  return html`
    <div class="split">
      <${Sidebar} catalog=${catalog} current=${database}
        onInsert=${(/** @type {string[]} */ ...parts) => editor.current?.insert(written(parts))}
        onPreview=${(/** @type {import("./catalog.js").Table} */ table) => appendAndRun(`SELECT * FROM ${written([table.database, table.name])} LIMIT ${PREVIEW_ROWS}`)}
        onRecall=${(/** @type {string} */ sql) => editor.current?.append(sql)} />
      <div class="page">
        <div class="toolbar">
          <button class="primary" disabled=${busy} title="Run the selection, or the statement at the cursor (Ctrl-Enter)" onClick=${() => editor.current?.runCurrent()}>Run</button>
          <button disabled=${busy} title="Run every statement (Ctrl-Shift-Enter)" onClick=${() => editor.current?.runAll()}>Run all</button>
          <${Activity} />
          <span class="spacer" />
          ${inTransaction && html`<span class="badge warn" title="Other writers to its tables wait until COMMIT or ROLLBACK">Transaction open</span>`}
          <label>Database
            <select value=${database} disabled=${busy} onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => chooseDatabase(event.currentTarget.value)}>
              ${[...new Set([...databases.map(({ name }) => name), database])].map((name) => html`<option key=${name} value=${name}>${name || "none"}</option>`)}
            </select>
          </label>
        </div>
        <div class="panel console-editor" ref=${host} />
        <section class="panel console-results" aria-label="Results" aria-busy=${busy}>
          ${last
            ? html`<${Results} key=${last.number} ...${last} />`
            : html`<${Examples} tables=${databases.find(({ name }) => name === database)?.tables ?? []} onChoose=${appendAndRun} />`}
        </section>
      </div>
    </div>`;
}
