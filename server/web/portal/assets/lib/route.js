import { useEffect } from "../vendor/preact.js";
import { createStore } from "./store.js";

function readHash() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [location.hash];
  }
}

/** The page's name, then its own parts. */
export const route = createStore(readHash());
addEventListener("hashchange", () => route.set(readHash()));

/** SQL on its way to the console. It is not in the address, so a link from elsewhere cannot supply any. */
export const handedToConsole = createStore(/** @type {{sql: string, database?: string} | null} */ (null));

/** @param {...string} parts */
export const href = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** @param {...string} parts */
export function navigate(...parts) {
  location.hash = href(...parts);
}

/**
 * @param {string} sql
 * @param {string} [database]
 */
export function openInConsole(sql, database) {
  handedToConsole.set({ sql, database });
  navigate("console");
}

/** @param {string | undefined} text */
export function useTitle(text) {
  useEffect(() => {
    if (text) document.title = `${text} · Bourse`;
  }, [text]);
}
