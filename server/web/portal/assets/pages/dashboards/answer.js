// Keeps a tile's answer current, with one query at a time.
import { useEffect, useRef, useState } from "../../vendor/preact.js";
import { query } from "../../lib/api.js";

/** @typedef {{result?: import("../../lib/api.js").Result, readAt?: Date, error?: unknown, opening?: number}} Answer */

export const MAX_ROWS = 5000;
export const POLL_MS = 5000;
// A followed query is still run now and then, as it may use NOW().
const RECHECK_MS = 60_000;
const LEAST_REST_MS = 700;
const SLOW_MS = 3000;

/** A shared tile is another user's SQL, so it must not write. @param {string} sql @param {string} database @param {AbortSignal} signal */
export function runTile(sql, database, signal) {
  return query(sql, { database: database || undefined, maxRows: MAX_ROWS, readOnly: true, signal });
}

/**
 * @param {string} sql @param {string} database @param {import("./changes.js").Changes} changes
 * @param {number | undefined} count How many changes have been told of, if the query is followed.
 * @returns {Answer & {isLive: boolean}}
 */
export function useAnswer(sql, database, changes, count) {
  const [answer, setAnswer] = useState(/** @type {Answer} */ ({}));
  const [isSlow, setSlow] = useState(false);
  const latest = useRef({ changes, count });
  latest.current = { changes, count };
  const wake = useRef(() => {});

  useEffect(() => {
    const leaving = new AbortController();
    let [isBusy, isDue, timer] = [false, false, 0];
    async function refresh() {
      const { state, opening } = latest.current.changes;
      isDue = isBusy;
      if (isBusy || state === "paused" || state === "connecting") return;
      isBusy = true;
      clearTimeout(timer);
      timer = setTimeout(() => setSlow(true), SLOW_MS);
      const readAt = new Date();
      const outcome = await runTile(sql, database, leaving.signal).then((result) => ({ result, readAt, opening, error: undefined }), (error) => ({ error }));
      if (leaving.signal.aborted) return;
      clearTimeout(timer);
      const tookMs = Date.now() - readAt.getTime();
      setAnswer((old) => ({ ...old, ...outcome }));
      setSlow(tookMs > SLOW_MS && isDue);
      // A costly query rests as long as it ran.
      timer = setTimeout(() => {
        isBusy = false;
        timer = setTimeout(refresh, isDue ? 0 : outcome.error || latest.current.count === undefined ? POLL_MS : RECHECK_MS);
      }, Math.max(LEAST_REST_MS, tookMs));
    }
    wake.current = refresh;
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, []);
  useEffect(() => void wake.current(), [changes.opening, count]);

  return { ...answer, isLive: count !== undefined && answer.opening === changes.opening && !answer.error && !isSlow };
}
