import { html } from "../vendor/preact.js";
import { ApiError } from "./api.js";

/** @param {{title: string, children?: import("../vendor/preact.js").Children}} props */
export const Empty = ({ title, children }) => html`<div class="empty"><h2>${title}</h2><div>${children}</div></div>`;

/** @param {{error: Error, retry?: () => void}} props */
export const Failure = ({ error, retry }) => html`
  <div class="failure" role="alert">
    <b>${error instanceof ApiError && error.code ? `Error ${error.code}` : "Error"}</b>
    <span>${error.message}</span>
    ${retry && html`<button type="button" onClick=${retry}>Try again</button>`}
  </div>`;

export const Loading = () => html`<div class="loading" role="status">Loading…</div>`;

/** @param {{progress?: import("./api.js").Progress | null}} props */
export function ProgressBar({ progress }) {
  const fraction = progress?.fraction ?? null;
  return html`
    <span class="progress">
      ${fraction === null
        ? html`<progress key="unknown" aria-label="Progress" />`
        : html`<progress key="known" aria-label="Progress" value=${fraction} />`}
      <span>${progress?.detail || (fraction !== null && `${Math.floor(fraction * 100)}%`)}</span>
    </span>`;
}
