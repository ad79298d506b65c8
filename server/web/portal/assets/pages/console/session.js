// The console's SQL session and its last results. They outlive the page, so a visit to a dashboard loses nothing.
import { ApiError, download, request, runScript } from "../../lib/api.js";
import { createStore } from "../../lib/store.js";
import { remember } from "./saved.js";

/** @import { Progress, QueryOptions, ScriptResult } from "../../lib/api.js" */
/** @typedef {{number: number, results: ScriptResult[], error?: Error}} Outcome */

export const MAX_ROWS = 100_000;
const NO_ANSWER = 0;
const SESSION_GONE = 410;

export const sessionState = createStore({ database: "", inTransaction: false });
export const running = createStore(/** @type {{startedAt: number, progress: Progress | null, cancel: () => void} | null} */ (null));
export const outcome = createStore(/** @type {Outcome | null} */ (null));

/** The session's id on the server, and the database that it is in. */
let open = /** @type {{id: string, database: string} | null} */ (null);

function forgetSession() {
  open = null;
  sessionState.set({ ...sessionState.get(), inTransaction: false });
}

addEventListener("pagehide", () => {
  // The server ends an idle session anyway, so a failure here costs nothing.
  if (open) request(`/sessions/${open.id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  forgetSession();
});
addEventListener("beforeunload", (event) => sessionState.get().inTransaction && event.preventDefault());

/**
 * Does work in the session, in a database, with progress and a way to cancel.
 * @template T
 * @param {string} database
 * @param {(options: QueryOptions) => Promise<T>} work
 */
async function inSession(database, work) {
  const controller = new AbortController();
  const task = { startedAt: performance.now(), progress: null, cancel: () => controller.abort() };
  running.set(task);
  try {
    const session = (open ??= { id: (await (await request("/sessions", { method: "POST" })).json()).session, database: "" });
    const change = database && database !== session.database ? database : undefined;
    if (change) session.database = "";
    return await work({ session: session.id, database: change, cancel: controller.signal, onProgress: (progress) => running.set({ ...task, progress }) });
  } catch (error) {
    const status = error instanceof ApiError ? error.status : NO_ANSWER;
    if (status === NO_ANSWER) throw new Error("The server's answer did not arrive whole. If this was a write, it may have taken effect.");
    if (status !== SESSION_GONE) throw error;
    forgetSession();
    throw new Error("The session had ended, so nothing was run. Its variables and any open transaction are gone. Run again to start a new one.");
  } finally {
    running.set(null);
  }
}

/** @param {string} sql */
export async function run(sql) {
  if (running.get()) return;
  const { database } = sessionState.get();
  remember(sql);
  /** @type {Omit<Outcome, "number">} */
  const { results, error } = await inSession(database, (options) => runScript(sql, { ...options, maxRows: MAX_ROWS })).then(
    (results) => ({ results }),
    (error) => ({ results: error instanceof ApiError ? error.completed : [], error }),
  );
  const last = results.at(-1);
  if (last && open) {
    open.database = last.database;
    sessionState.set({ database: last.database, inTransaction: Boolean(last.in_transaction) });
  }
  outcome.set({ number: (outcome.get()?.number ?? 0) + 1, results, error });
}

/**
 * Saves all of a query's rows, as the session sees them now.
 * @param {ScriptResult} result
 * @param {"csv" | "xlsx" | "parquet"} format
 */
export const save = ({ sql, database }, format) => inSession(database, (options) => download(sql, format, `result.${format}`, options));
