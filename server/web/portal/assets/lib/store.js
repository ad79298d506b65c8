import { useLayoutEffect, useState } from "../vendor/preact.js";

/**
 * A value shared by the whole portal, which components follow.
 * @template T
 * @param {T} value
 */
export function createStore(value) {
  /** @type {Set<() => void>} */
  const followers = new Set();
  return {
    get: () => value,
    /** @param {T} next */
    set(next) {
      if (next === value) return;
      value = next;
      followers.forEach((notify) => notify());
    },
    use() {
      const [, redraw] = useState({});
      useLayoutEffect(() => {
        const notify = () => redraw({});
        followers.add(notify);
        return () => void followers.delete(notify);
      }, []);
      return value;
    },
  };
}
