import { createStore } from "./store.js";

/** @typedef {{name: string, type: string}} Column */
/** @typedef {string | number | boolean | null} Cell DECIMAL and large integers are strings. */
/** @typedef {{level: string, code: number, message: string}} Warning */
/**
 * @typedef {object} Result
 * @property {Column[]} columns
 * @property {Cell[][]} rows
 * @property {number} affected_rows
 * @property {boolean} truncated
 * @property {Warning[]} warnings
 * @property {number} seconds
 * @property {string} database
 */
/** @typedef {{fraction: number | null, detail: string}} Progress */
/** @typedef {{user: string, private_database: string}} Account */
/**
 * @typedef {object} QueryOptions
 * @property {Cell[] | Record<string, Cell>} [params]
 * @property {string} [database]
 * @property {string} [session] Statements with the same label share variables and a transaction.
 * @property {number} [maxRows]
 * @property {AbortSignal} [signal]
 * @property {(progress: Progress) => void} [onProgress]
 */

const PROGRESS_EVERY_MS = 300;

/** Who is signed in: undefined until the server has said, and null for nobody. */
export const signedIn = createStore(/** @type {Account | null | undefined} */ (undefined));
export const connected = createStore(true);

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status HTTP's status, or 0 if the server did not answer
   * @param {number} [code] MySQL's error number
   */
  constructor(message, status, code = 0) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** Pages are shown only to someone who is signed in. */
export const account = () => /** @type {Account} */ (signedIn.get());

/** A name for a query or a session that no other tab will choose. */
export const newLabel = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * @param {string} path what follows /api/v1
 * @param {{method?: string, json?: object, body?: BodyInit, headers?: Record<string, string>, signal?: AbortSignal}} [options]
 */
export async function request(path, { json, body = json && JSON.stringify(json), method = body ? "POST" : "GET", headers, signal } = {}) {
  const response = await fetch(`/api/v1${path}`, {
    method,
    body,
    signal,
    headers: { ...(json && { "Content-Type": "application/json" }), ...headers },
  }).catch((error) => {
    if (signal?.aborted) throw error;
    connected.set(false);
    throw new ApiError("The server did not answer.", 0);
  });
  connected.set(true);
  if (response.ok) return response;
  if (response.status === 401) signedIn.set(null);
  /** @type {{error?: {code: number, message: string}}} */
  const { error } = await response.json().catch(() => ({}));
  throw new ApiError(error?.message ?? `The server answered ${response.status} ${response.statusText}.`, response.status, error?.code);
}

/**
 * Posts a statement, and reports its progress until `read` has the whole answer.
 * @template T
 * @param {object} statement
 * @param {QueryOptions} options
 * @param {(response: Response) => Promise<T>} read
 */
async function execute(statement, { params, database, session, maxRows, signal, onProgress }, read) {
  const id = newLabel();
  let running = true;
  const poll = async () => {
    if (!running) return;
    // The statement may end between two polls, and its own request reports any failure.
    /** @type {Partial<Progress> | null} */
    const progress = await request(`/query/${id}`).then((response) => response.json()).catch(() => null);
    if (running && progress) onProgress?.({ fraction: progress.fraction ?? null, detail: progress.detail ?? "" });
    setTimeout(poll, PROGRESS_EVERY_MS);
  };
  if (onProgress) setTimeout(poll, PROGRESS_EVERY_MS);
  try {
    return await read(await request("/query", { json: { ...statement, id, params, database, session, max_rows: maxRows }, signal }));
  } finally {
    running = false;
  }
}

/**
 * @param {string} sql
 * @param {QueryOptions} [options]
 * @returns {Promise<Result>}
 */
export const query = (sql, options = {}) => execute({ sql }, options, (response) => response.json());

/**
 * The rows as objects, keyed by the column names in lower case.
 * @param {Pick<Result, "columns" | "rows">} result
 * @returns {Record<string, Cell>[]}
 */
export const records = ({ columns, rows }) => rows.map((row) => Object.fromEntries(columns.map(({ name }, i) => [name.toLowerCase(), row[i]])));

/**
 * Runs a catalog query, whose cells are all wanted as text.
 * @param {string} sql
 * @param {QueryOptions} [options]
 */
export async function texts(sql, options) {
  const { columns, rows } = await query(sql, options);
  return /** @type {Record<string, string>[]} */ (records({ columns, rows: rows.map((row) => row.map((cell) => String(cell ?? ""))) }));
}

/**
 * Runs a query again for its whole result. The server refuses it if it would write.
 * @param {string} sql
 * @param {"csv" | "xlsx" | "parquet"} format
 * @param {string} fileName
 * @param {QueryOptions} [options]
 */
export async function download(sql, format, fileName, options = {}) {
  saveFile(await execute({ sql, format, read_only: true }, options, (response) => response.blob()), fileName);
}

/**
 * @param {Blob} blob
 * @param {string} fileName
 */
export function saveFile(blob, fileName) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
