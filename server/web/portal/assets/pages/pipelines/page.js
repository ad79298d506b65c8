// How rows flow from sources to sinks, and where they are held up.
import { plural } from "../../lib/format.js";
import { useLoad } from "../../lib/hooks.js";
import { Empty, Failure, Loading } from "../../lib/states.js";
import { html, useRef, useState } from "../../vendor/preact.js";
import { Detail } from "./detail.js";
import { isLate, linkTo } from "./figures.js";
import { lineage, loadFlow, stageId } from "./flow.js";
import { FlowGraph } from "./graph.js";
import { Roster } from "./roster.js";

/** @import { Flow, Stage } from "./flow.js" */

const REFRESH_EVERY_MS = 2000;

/** @param {{stages: Stage[]}} props */
function Health({ stages }) {
  const inState = (/** @type {string} */ state) => stages.filter(({ status }) => status.state === state);
  const troubles = [
    { word: "failing", tone: "bad", affected: inState("error") },
    { word: "paused", tone: "warn", affected: inState("paused") },
    { word: "lagging", tone: "warn", affected: stages.filter(isLate) },
  ].filter(({ affected }) => affected.length);
  if (!troubles.length) return html`<span class="badge ok">All is well</span>`;
  return troubles.map(({ word, tone, affected }) => html`
    <a class="badge ${tone}" href=${linkTo(affected[0])}>${affected.length} ${word}</a>`);
}

/** @param {{path: string[]}} props */
export default function Pipelines({ path: [space, database, name] }) {
  const last = useRef(/** @type {Flow | undefined} */ (undefined));
  const { value: flow, error, reload } = useLoad(async (signal) => (last.current = await loadFlow(signal, last.current)), [], REFRESH_EVERY_MS);
  const [search, setSearch] = useState("");
  const failure = error && html`<${Failure} error=${error} retry=${reload} />`;
  if (!flow) return failure ?? html`<${Loading} />`;
  const all = [...flow.stages.values()];
  if (!all.length) {
    return failure ?? html`
      <${Empty} title="No pipelines yet">
        <p>The sources, views and sinks of tables that you may read appear here. For a start:</p>
        <code>CREATE SOURCE drops INTO ticks FROM FILES WITH (path = 'drop/*.csv')</code>
      <//>`;
  }

  const matching = all.filter((stage) => `${stage.database}.${stage.name} ${stage.kind}`.toLowerCase().includes(search.trim().toLowerCase()));
  const shown = lineage(flow.steps, matching.map(({ id }) => id));
  const stages = all.filter(({ id }) => shown.has(id));
  const selected = flow.stages.get(stageId(space, database, name));
  const count = (/** @type {string} */ kind) => plural(all.filter((stage) => stage.kind === kind).length, kind);
  return html`
    <div class="page">
      <div class="toolbar">
        <h1>Pipelines</h1>
        <span class="muted">${["source", "materialized view", "cube", "sink"].map(count).join(" · ")}</span>
        ${!error && html`<${Health} stages=${all} />`}
        <span class="spacer" />
        <input type="search" aria-label="Filter" placeholder="Filter by name" value=${search}
          onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setSearch(event.currentTarget.value)} />
      </div>
      ${failure}
      <div class="pipelines-work">
        ${shown.size
          ? html`<${FlowGraph} stages=${stages} steps=${flow.steps.filter(({ from, to }) => shown.has(from) && shown.has(to))}
              selected=${selected && shown.has(selected.id) ? selected.id : undefined} />`
          : html`<div class="empty">Nothing matches.</div>`}
        <${Roster} stages=${stages} />
        ${selected && html`<${Detail} key=${selected.id} stage=${selected} at=${flow.at} onChange=${reload} />`}
      </div>
    </div>`;
}
