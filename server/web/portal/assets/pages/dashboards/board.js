import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { useTitle } from "../../lib/route.js";
import { Empty, Failure } from "../../lib/states.js";
import { useChanges } from "./changes.js";
import { TileEditor } from "./editor.js";
import { FormDialog } from "./form.js";
import { DeleteDialog, NewBoardDialog, SettingsDialog } from "./settings.js";
import { saveTiles } from "./store.js";
import { TileView } from "./tile.js";

/** @typedef {import("./store.js").Board} Board */
/** @typedef {import("./store.js").Tile} Tile */
/** @typedef {import("../../vendor/preact.js").Children} Children */

/** Shows each edit at once, and saves edits in order. @param {Board} board @param {() => void} reload */
function useTiles(board, reload) {
  const [edited, setEdited] = useState(/** @type {Tile[] | null} */ (null));
  const saving = useRef({ count: 0, last: /** @type {Promise<unknown>} */ (Promise.resolve()) }).current;
  useEffect(() => void (saving.count === 0 && setEdited(null)), [board]);
  /** @param {Tile[]} tiles */
  function save(tiles) {
    setEdited(tiles);
    saving.count++;
    const saved = saving.last.then(() => saveTiles(board, tiles));
    saving.last = saved.catch(() => setEdited(null)).then(() => --saving.count === 0 && reload());
    return saved;
  }
  return { tiles: edited ?? board.tiles, save };
}

/** @param {{board: Board, reload: () => void, children: Children}} props The children begin the toolbar. */
export function BoardView({ board, reload, children }) {
  useTitle(board.name);
  const { tiles, save } = useTiles(board, reload);
  const [dialog, setDialog] = useState(/** @type {Children} */ (null));
  const [error, setError] = useState(/** @type {unknown} */ (null));
  const dragged = useRef(-1);
  /** @param {Tile} tile */
  const databaseOf = (tile) => tile.database || board.database;
  // A stream has one default database. Tiles that have another are polled.
  const database = board.database || (tiles.map(databaseOf).find(Boolean) ?? "");
  const followed = tiles.filter((tile) => [database, ""].includes(databaseOf(tile)));
  const changes = useChanges(database, followed.map((tile) => tile.sql), reload);
  const closing = { onSaved: reload, onClose: () => setDialog(null) };

  /** @param {Tile[]} next */
  const arrange = (next) => save(next).then(() => setError(null), setError);
  /** @param {number} from @param {number} to */
  const move = (from, to) => tiles[from] && tiles[to] && arrange(tiles.toSpliced(from, 1).toSpliced(to, 0, tiles[from]));
  /** @param {number} index */
  const edit = (index) => setDialog(html`
    <${TileEditor} tile=${tiles[index]} database=${board.database} onSave=${(/** @type {Tile} */ tile) => save(tiles.toSpliced(index, 1, tile))} ...${closing} />`);
  /** @param {Tile} tile @param {number} index @returns {import("./tile.js").Editing} */
  const editing = (tile, index) => ({
    edit: () => edit(index),
    remove: () => setDialog(html`
      <${FormDialog} title="Remove tile" action="Remove" onSubmit=${() => save(tiles.toSpliced(index, 1))} ...${closing}>Remove “${tile.title}”?<//>`),
    move: (places) => move(index, index + places),
    resize: (layout) => arrange(tiles.with(index, { ...tile, layout })),
    pickUp: () => (dragged.current = index),
    dropHere: () => (move(dragged.current, index), (dragged.current = -1)),
  });
  /** A tile keeps its answer when it moves, and starts afresh when its query changes. @param {Tile} tile */
  const keyOf = (tile) => JSON.stringify([tile.sql, databaseOf(tile), tiles.filter((other) => other.sql === tile.sql).indexOf(tile)]);

  return html`
    <div class="page dashboards-page">
      <div class="toolbar">
        ${children}
        <span class="spacer" />
        ${changes.state === "lost" && html`<span class="badge warn" role="status">Not live: reconnecting</span>`}
        ${board.shared && html`<span class="badge">${board.mine ? "Shared" : `Shared by ${board.owner}`}</span>`}
        ${board.mine && html`
          <button name="add" onClick=${() => edit(tiles.length)}>Add tile</button>
          <button name="settings" onClick=${() => setDialog(html`<${SettingsDialog} board=${board} ...${closing} />`)}>Rename or share</button>`}
        <button name="copy" onClick=${() => setDialog(html`<${NewBoardDialog} original=${board} ...${closing} />`)}>Copy</button>
        ${board.mine && html`<button name="delete" onClick=${() => setDialog(html`<${DeleteDialog} board=${board} ...${closing} />`)}>Delete</button>`}
      </div>
      ${error && html`<${Failure} error=${error} />`}
      ${tiles.length === 0 && html`<${Empty} title="No tiles yet">${board.mine && "Add one here, or from a result in the console."}<//>`}
      <div class="dashboards-grid">
        ${tiles.map((tile, i) => html`
          <${TileView} key=${keyOf(tile)} tile=${tile} database=${databaseOf(tile)} changes=${changes}
            count=${followed.includes(tile) ? changes.counts.get(tile.sql) : undefined} editing=${board.mine ? editing(tile, i) : undefined} />`)}
      </div>
      ${dialog}
    </div>`;
}
