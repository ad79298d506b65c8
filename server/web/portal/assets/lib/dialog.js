import { html, useLayoutEffect, useRef } from "../vendor/preact.js";

/** @param {{title: string, onClose: () => void, children?: import("../vendor/preact.js").Children}} props */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return html`
    <dialog ref=${dialog} aria-label=${title} onClose=${onClose}>
      <header><h2>${title}</h2></header>
      <div>${children}</div>
    </dialog>`;
}
