import { query, texts, unlessDenied } from "../../lib/api.js";
import { formatCell } from "../../lib/format.js";
import { useLoad } from "../../lib/hooks.js";
import { navigate, openInConsole } from "../../lib/route.js";
import { quoteName } from "../../lib/sql.js";
import { Failure } from "../../lib/states.js";
import { html, useState } from "../../vendor/preact.js";
import { State } from "./figures.js";

/** @import { Stage } from "./flow.js" */

/** @type {Record<string, string>} */
const STATUS_TABLES = { "source": "sources", "sink": "sinks", "materialized view": "views", "cube": "cubes", "table": "caches" };
const SHOWN_ELSEWHERE = ["database_name", "name", "state", "last_error", "definition"];
const REJECTS = `SELECT DATE_FORMAT(rejected_at, '%Y-%m-%d %T') AS at, place, reason, LEFT(record, 300) AS record FROM bourse.rejects
  WHERE database_name = ? AND source = ? ORDER BY rejected_at DESC LIMIT 20`;

/** @param {string} base64 A rejected record may be in any encoding, so it arrives as bytes. */
const decode = (base64) => new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));

/**
 * A stage's row of its own status table, or else the part of it that needs no grant.
 * @param {string} kind
 * @param {{signal: AbortSignal, params: string[]}} options
 */
async function readFacts(kind, options) {
  const named = "WHERE database_name = ? AND name = ?";
  return await unlessDenied(query(`SELECT * FROM bourse.${STATUS_TABLES[kind]} ${named}`, options))
    ?? query(`SELECT * FROM bourse.pipelines ${named} AND kind = ?`, { ...options, params: [...options.params, kind] });
}

/**
 * @param {Stage} stage
 * @param {AbortSignal} signal
 */
async function loadDetail({ space, kind, database, name, status }, signal) {
  const options = { signal, params: [database, name] };
  const [facts, rejects] = await Promise.all([
    status.state ? readFacts(kind, options) : undefined,
    space === "source" || space === "mapping" ? unlessDenied(texts(REJECTS, options)) : undefined,
  ]);
  const [row] = facts?.rows ?? [];
  return { rejects, facts: facts?.columns.flatMap((column, i) => (row && row[i] !== null && !SHOWN_ELSEWHERE.includes(column.name) ? [{ column, cell: row[i] }] : [])) };
}

/**
 * A stage's CREATE statement, if the user may see it. The server hides any secrets in it.
 * @param {Stage} stage
 * @param {AbortSignal} signal
 */
async function loadDefinition({ kind, database, name }, signal) {
  const result = await query(`SHOW CREATE ${kind === "dataset" ? "table" : kind} ${quoteName(database, name)}`, { signal });
  return result.rows[0].find((cell) => /^CREATE /.test(String(cell)));
}

/** @param {{stage: Stage, at: number, onChange: () => void}} props */
export function Detail({ stage, at, onChange }) {
  const { space, kind, database, name, status } = stage;
  const { value, error } = useLoad((signal) => loadDetail(stage, signal), [at]);
  const definition = useLoad((signal) => loadDefinition(stage, signal), []).value;
  const [refusal, setRefusal] = useState(/** @type {Error | undefined} */ (undefined));
  const action = status.state === "paused" ? "Resume" : "Pause";
  function toggle() {
    setRefusal(undefined);
    query(`ALTER ${space.toUpperCase()} ${quoteName(database, name)} ${action.toUpperCase()}`).then(onChange, setRefusal);
  }
  return html`
    <aside class="panel pipelines-detail" aria-label="Details">
      <header>
        <h2>${name}</h2><${State} state=${status.state} /><span class="spacer" />
        ${(space === "source" || space === "sink") && html`<button onClick=${toggle}>${action}</button>`}
        ${space === "table" && html`<button onClick=${() => openInConsole(`SELECT * FROM ${quoteName(database, name)} LIMIT 1000`, database)}>Query</button>`}
        <button class="quiet" aria-label="Close" onClick=${() => navigate("pipelines")}>✕</button>
      </header>
      <div>
        <p class="muted">${kind} in ${database}</p>
        ${[refusal, error].map((failure) => failure && html`<${Failure} error=${failure} />`)}
        ${status.last_error && html`
          <h3>${status.state === "error" ? "Error" : "Last error"}</h3>
          <pre class=${status.state === "running" ? "muted" : "down"}>${status.last_error}</pre>`}
        <dl>${value?.facts?.map(({ column, cell }) => html`<dt>${column.name.replaceAll("_", " ")}</dt><dd>${formatCell(cell, column)}</dd>`)}</dl>
        ${value?.rejects && html`
          <h3>Recent rejects</h3>
          ${!value.rejects.length && html`<p class="muted">None.</p>`}
          ${value.rejects.map((reject) => html`
            <div class="pipelines-reject">
              <small class="muted">${reject.at} · ${reject.place}</small><span>${reject.reason}</span><pre class="muted">${decode(reject.record)}</pre>
            </div>`)}`}
        ${definition && html`<h3>Definition</h3><pre>${definition}</pre>`}
      </div>
    </aside>`;
}
