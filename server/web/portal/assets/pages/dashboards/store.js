// Dashboards are rows of bourse.dashboards.
import { query, records } from "../../lib/api.js";
import { href } from "../../lib/route.js";

/** @typedef {"number" | "table" | "line" | "bar" | "candlestick"} TileKind */
/** @typedef {{width: number, height: number}} Size */
/**
 * @typedef {object} Tile
 * @property {string} title
 * @property {string} sql
 * @property {TileKind} chart
 * @property {Size} layout
 * @property {string} [database] By default the dashboard's.
 * @property {string} [x]
 * @property {string[]} [y]
 * @property {string} [series]
 */
/** @typedef {{owner: string, name: string, shared: boolean, mine: boolean, database: string, tiles: Tile[]}} Board */

/** @type {TileKind[]} */
export const TILE_KINDS = ["number", "table", "line", "bar", "candlestick"];
export const MAX_SIZE = { width: 12, height: 12 };
export const MAX_NAME_LENGTH = 128;

const MINE = "WHERE owner = CURRENT_USER() AND name = ?";

/** @param {Partial<Size> | undefined} size @returns {Size} */
export function fitSize(size) {
  /** @param {unknown} value @param {number} usual @param {number} most */
  const fit = (value, usual, most) => Math.min(Math.max(Math.round(Number(value ?? usual)) || 0, 2), most);
  return { width: fit(size?.width, 6, MAX_SIZE.width), height: fit(size?.height, 5, MAX_SIZE.height) };
}

/** A tile that was written by SQL need have only its query. @param {Partial<Tile> & {sql: string}} tile @returns {Tile} */
function complete(tile) {
  const chart = TILE_KINDS.find((kind) => kind === tile.chart) ?? "table";
  return { ...tile, title: String(tile.title ?? ""), chart, layout: fitSize(tile.layout), y: tile.y && [tile.y].flat().map(String) };
}

/** @param {AbortSignal} signal @returns {Promise<Board[]>} */
export async function listBoards(signal) {
  const sql = `SELECT owner, name, shared, database_name, tiles, owner = CURRENT_USER() AS mine FROM bourse.dashboards
    WHERE shared OR owner = CURRENT_USER() ORDER BY mine DESC, name, owner`;
  return records(await query(sql, { signal })).map((row) => ({
    owner: String(row.owner), name: String(row.name), shared: Boolean(Number(row.shared)), mine: Boolean(Number(row.mine)),
    database: String(row.database_name ?? ""), tiles: (JSON.parse(String(row.tiles)) ?? []).map(complete),
  }));
}

/** @param {Board} board */
export const linkTo = (board) => href("dashboards", board.name, board.owner);

/** @param {string} name @param {string} database @param {Tile[]} tiles */
export function createBoard(name, database, tiles) {
  return query("INSERT INTO bourse.dashboards (name, database_name, tiles) VALUES (?, ?, ?)", { params: [name, database || null, JSON.stringify(tiles)] });
}

/** @param {Board} board @param {{name: string, database: string, shared: boolean}} settings */
export function saveSettings(board, { name, database, shared }) {
  return query(`UPDATE bourse.dashboards SET name = ?, database_name = ?, shared = ? ${MINE}`, { params: [name, database || null, shared, board.name] });
}

/** @param {Board} board @param {Tile[]} tiles */
export function saveTiles(board, tiles) {
  return query(`UPDATE bourse.dashboards SET tiles = ? ${MINE}`, { params: [JSON.stringify(tiles), board.name] });
}

/** @param {Board} board */
export function deleteBoard(board) {
  return query(`DELETE FROM bourse.dashboards ${MINE}`, { params: [board.name] });
}
