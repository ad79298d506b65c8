// Live dashboards, at #/dashboards/name/owner.
import { html, useState } from "../../vendor/preact.js";
import { useLoad } from "../../lib/hooks.js";
import { Empty, Failure, Loading } from "../../lib/states.js";
import { BoardView } from "./board.js";
import { NewBoardDialog } from "./settings.js";
import { linkTo, listBoards } from "./store.js";

/** @param {{path: string[]}} props */
export default function DashboardsPage({ path: [name, owner] }) {
  const { value: boards, error, loading, reload } = useLoad(listBoards, []);
  const [isCreating, setCreating] = useState(false);
  if (!boards) return error ? html`<${Failure} error=${error} retry=${reload} />` : html`<${Loading} />`;
  const board = name ? boards.find((other) => other.name === name && (!owner || other.owner === owner)) : boards[0];
  const list = html`
    <nav class="dashboards-list" aria-label="Dashboards">
      ${boards.map((other) => html`
        <a href=${linkTo(other)} aria-current=${other === board}>${other.name}${boards.some((twin) => twin !== other && twin.name === other.name) && html` <span class="muted">${other.owner}</span>`}</a>`)}
    </nav>
    <button name="new" class=${boards.length > 0 ? "quiet" : "primary"} onClick=${() => setCreating(true)}>+ New dashboard</button>`;
  const absence = name
    ? html`<${Empty} title=${`There is no dashboard “${name}”`}>It may have been renamed or deleted, or not be shared with you.<//>`
    : html`<${Empty} title="No dashboards yet">A dashboard shows queries as numbers, tables and charts, which follow their data as it changes.<//>`;
  return html`
    ${board
      ? html`<${BoardView} key=${linkTo(board)} board=${board} reload=${reload}>${list}<//>`
      : html`<div class="page"><div class="toolbar">${list}</div>${loading ? html`<${Loading} />` : absence}</div>`}
    ${isCreating && html`<${NewBoardDialog} onSaved=${reload} onClose=${() => setCreating(false)} />`}`;
}
