// One event stream tells a dashboard which of its queries may have new answers.
import { useEffect, useState } from "../../vendor/preact.js";
import { request } from "../../lib/api.js";

/**
 * @typedef {object} Changes
 * @property {"connecting" | "open" | "lost" | "paused"} state
 * @property {number} opening Grows whenever the state changes. What was read under an earlier one may have missed a change.
 * @property {Map<string, number>} counts For each query whose changes the server sees, how many it has told of.
 */

const RETRY_MS = 2000;
// The server sends a heartbeat every 15 seconds.
const SILENCE_MS = 35_000;

/** @param {object} subject @param {AbortSignal} signal @param {(event: string, data: string) => void} onEvent */
async function listen(subject, signal, onEvent) {
  const silence = new AbortController();
  const watch = () => setTimeout(() => silence.abort(), SILENCE_MS);
  let watchdog = watch();
  try {
    const response = await request("/changes", { method: "POST", json: subject, signal: AbortSignal.any([signal, silence.signal]) });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      clearTimeout(watchdog);
      watchdog = watch();
      const messages = (rest + chunk.value).split("\n\n");
      rest = messages.pop() ?? "";
      for (const message of messages) onEvent(/^event: (.*)/m.exec(message)?.[1] ?? "", /^data: (.*)/m.exec(message)?.[1] ?? "");
    }
  } finally {
    clearTimeout(watchdog);
  }
}

function useVisibility() {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const update = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  return visible;
}

/**
 * Follows some queries while the tab is visible.
 * @param {string} database @param {string[]} statements @param {() => void} onBoardsChange
 * @returns {Changes}
 */
export function useChanges(database, statements, onBoardsChange) {
  const [changes, setChanges] = useState(/** @type {Changes} */ ({ state: "connecting", opening: 0, counts: new Map() }));
  const [mendings, setMendings] = useState(0);
  const visible = useVisibility();
  const queries = [...new Set(statements)].sort();
  useEffect(() => {
    /** @param {Changes["state"]} state @param {string[]} followed */
    const enter = (state, followed = []) =>
      setChanges((old) => (old.state === state ? old : { state, opening: old.opening + 1, counts: new Map(followed.map((sql) => [sql, 0])) }));
    enter(visible ? "connecting" : "paused");
    if (!visible) return undefined;

    let broken = new Set(/** @type {string[]} */ ([]));
    /** @param {string} event @param {string} data */
    function onEvent(event, data) {
      if (event === "ready") {
        /** @type {{queries?: {live: boolean, error?: object}[]}} */
        const ready = JSON.parse(data);
        broken = new Set(queries.filter((_, i) => ready.queries?.[i].error));
        enter("open", queries.filter((_, i) => ready.queries?.[i].live));
        onBoardsChange();
      } else if (event === "changed") {
        /** @type {{queries?: number[], relations?: string[]}} */
        const changed = JSON.parse(data);
        const touched = new Set(changed.queries?.map((i) => queries[i]));
        setChanges((old) => ({ ...old, counts: new Map([...old.counts].map(([sql, count]) => [sql, count + Number(touched.has(sql))])) }));
        // Only a new stream tells whether a query that has been mended can be followed.
        if ([...touched].some((sql) => broken.has(sql))) setMendings((n) => n + 1);
        if (changed.relations?.length) onBoardsChange();
      }
    }
    const leaving = new AbortController();
    let retry = 0;
    async function connect() {
      // The tiles poll while there is no stream, and show any cause that stops them too.
      await listen({ database, queries, relations: ["bourse.dashboards"] }, leaving.signal, onEvent).catch(() => {});
      if (leaving.signal.aborted) return;
      enter("lost");
      retry = setTimeout(connect, RETRY_MS);
    }
    connect();
    return () => {
      leaving.abort();
      clearTimeout(retry);
    };
  }, [visible, mendings, database, JSON.stringify(queries)]);
  return changes;
}
