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
 * @property {boolean} [in_transaction]
 * @property {string} [info]
 */
/** @typedef {Result & {sql: string}} ScriptResult */
/** @typedef {{fraction: number | null, detail: string}} Progress */
/** @typedef {{user: string, private_database: string}} Account */
/**
 * @typedef {object} QueryOptions
 * @property {Cell[] | Record<string, Cell>} [params]
 * @property {string} [database]
 * @property {string} [session] Statements in one session share variables and a transaction.
 * @property {number} [maxRows]
 * @property {boolean} [readOnly] The server refuses anything but a SELECT that neither writes nor locks.
 * @property {AbortSignal} [signal] Drops the request, which cancels the statement.
 * @property {AbortSignal} [cancel] Asks the server to stop, and waits to hear whether a write took effect.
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
   * @param {ScriptResult[]} [completed] the statements of a script that ran before it failed
   */
  constructor(message, status, code = 0, completed = []) {
    super(message);
    this.status = status;
    this.code = code;
    this.completed = completed;
  }
}

/** Pages are shown only to someone who is signed in. */
export const account = () => /** @type {Account} */ (signedIn.get());

/**
 * @param {string} path what follows /api/v1
 * @param {{method?: string, json?: object, body?: BodyInit, headers?: Record<string, string>, signal?: AbortSignal, keepalive?: boolean}} [options]
 */
export async function request(path, { json, body = json && JSON.stringify(json), method = body ? "POST" : "GET", headers, signal, keepalive } = {}) {
  const response = await fetch(`/api/v1${path}`, {
    method,
    body,
    signal,
    keepalive,
    headers: { ...(json && { "Content-Type": "application/json" }), ...headers },
  }).catch((error) => {
    if (signal?.aborted) throw error;
    connected.set(false);
    throw new ApiError("The server did not answer.", 0);
  });
  connected.set(true);
  if (response.ok) return response;
  if (response.status === 401) signedIn.set(null);
  /** @type {{error?: {code: number, message: string}, results?: ScriptResult[]}} */
  const { error, results } = await response.json().catch(() => ({}));
  throw new ApiError(error?.message ?? `The server answered ${response.status} ${response.statusText}.`, response.status, error?.code, results);
}

/**
 * Posts a statement, and reports its progress until `read` has the whole answer.
 * @template T
 * @param {object} statement
 * @param {QueryOptions} options
 * @param {(response: Response) => Promise<T>} read
 */
async function execute(statement, { params, database, session, maxRows, readOnly, signal, cancel, onProgress }, read) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  let running = true;
  const poll = async () => {
    if (!running) return;
    // The statement may not have begun, or may have ended. Its own request reports any failure.
    /** @type {{fraction: number | null, state: string} | null} */
    const progress = await request(`/query/${id}`, { method: cancel?.aborted ? "DELETE" : "GET" }).then((response) => response.json()).catch(() => null);
    if (running && progress) onProgress?.({ fraction: progress.fraction, detail: progress.state });
    setTimeout(poll, PROGRESS_EVERY_MS);
  };
  if (onProgress || cancel) setTimeout(poll, PROGRESS_EVERY_MS);
  try {
    return await read(await request("/query", { json: { ...statement, id, params, database, session, max_rows: maxRows, read_only: readOnly }, signal }));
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
 * Runs statements in turn, up to the first that fails.
 * @param {string} sql
 * @param {QueryOptions} options
 * @returns {Promise<ScriptResult[]>}
 */
export const runScript = (sql, options) => execute({ sql, script: true }, options, async (response) => (await response.json()).results);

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
  saveFile(await execute({ sql, format }, { ...options, readOnly: true }, (response) => response.blob()), fileName);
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

/**
 * For what a page shows only to those who may read it.
 * @template T
 * @param {Promise<T>} answer
 */
export const unlessDenied = (answer) => answer.catch((error) => {
  if (error instanceof ApiError && error.status === 403) return undefined;
  throw error;
});
