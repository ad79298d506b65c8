// What the console keeps in the browser, for one user and until the tab closes or they sign out.
import { account } from "../../lib/api.js";
import { tokensOf } from "./statements.js";

/** @typedef {{sql: string, at: number}} Entry */
/** @typedef {{draft?: string, database?: string, history?: Entry[]}} Saved */

const MAX_HISTORY = 100;
const MAX_SAVED_LENGTH = 20_000;
const SECRET_WORD = /^(identified|password|secret|token|dsn|headers?|\w+_(password|secret|token|key))$/i;
const SECRET_IN_ADDRESS = /:\/\/[^/\s]*@|[?&]\w*(key|token|secret|password)=/i;

const key = () => `console ${account().user}`;

/** @returns {Saved} */
export const saved = () => JSON.parse(sessionStorage.getItem(key()) ?? "{}");

/** @param {Saved} changes */
export const keep = (changes) => sessionStorage.setItem(key(), JSON.stringify({ ...saved(), ...changes }));

/**
 * Whether text may be stored: it is short, and nothing suggests that it holds a password.
 * @param {string} sql
 */
export function isKeepable(sql) {
  if (sql.length > MAX_SAVED_LENGTH || SECRET_IN_ADDRESS.test(sql)) return false;
  const words = tokensOf(sql).map(([word]) => word);
  return !words.some((word, i) => (SECRET_WORD.test(word) && (/^[='"]/.test(words[i + 1] ?? "") || /^(by|with|for)$/i.test(words[i + 1] ?? ""))) || /^webhook$/i.test(word));
}

/** @param {string} sql */
export function remember(sql) {
  if (!isKeepable(sql)) return;
  const others = (saved().history ?? []).filter((entry) => entry.sql !== sql);
  keep({ history: [{ sql, at: Date.now() }, ...others].slice(0, MAX_HISTORY) });
}
