import { useEffect, useLayoutEffect, useState } from "../vendor/preact.js";
import { connected } from "./api.js";

/**
 * Loads a value, again when `deps` change or the connection returns, and `everyMs` after each load.
 * The last value stays until the next arrives.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {unknown[]} deps
 * @param {number} [everyMs]
 */
export function useLoad(load, deps, everyMs) {
  const [state, setState] = useState(/** @type {{value?: T, error?: Error, loading: boolean}} */ ({ loading: true }));
  const [round, setRound] = useState(0);
  const reload = () => setRound((n) => n + 1);
  const online = connected.use();
  useEffect(() => {
    if (online && state.error) reload();
  }, [online]);
  useEffect(() => {
    const controller = new AbortController();
    let timer = 0;
    setState((last) => ({ ...last, loading: true }));
    load(controller.signal)
      .then((value) => ({ value, error: undefined }), (error) => ({ error }))
      .then((outcome) => {
        if (controller.signal.aborted) return;
        setState((last) => ({ ...last, ...outcome, loading: false }));
        if (everyMs) timer = setTimeout(reload, everyMs);
      });
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [...deps, round]);
  return { ...state, reload };
}

/** @param {{current: Element | null}} ref */
export function useSize(ref) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize({ width: contentRect.width, height: contentRect.height }));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return size;
}
