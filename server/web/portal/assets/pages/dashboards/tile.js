import { html, useRef, useState } from "../../vendor/preact.js";
import { ApiError } from "../../lib/api.js";
import { formatCount } from "../../lib/format.js";
import { openInConsole } from "../../lib/route.js";
import { Failure, Loading } from "../../lib/states.js";
import { MAX_ROWS, POLL_MS, useAnswer } from "./answer.js";
import { Figure } from "./figure.js";
import { fitSize } from "./store.js";

/** @typedef {import("./store.js").Size} Size */
/**
 * What a dashboard's owner may do to a tile.
 * @typedef {object} Editing
 * @property {() => void} edit
 * @property {() => void} remove
 * @property {(places: number) => void} move
 * @property {(size: Size) => void} resize
 * @property {() => void} pickUp
 * @property {() => void} dropHere
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {{tile: import("./store.js").Tile, database: string, changes: import("./changes.js").Changes, count?: number, editing?: Editing}} props */
export function TileView({ tile, database, changes, count, editing }) {
  const { result, readAt, error, isLive } = useAnswer(tile.sql, database, changes, count);
  const [stretched, setStretched] = useState(/** @type {Size | null} */ (null));
  const size = stretched ?? tile.layout;
  const isStale = Boolean(result) && (changes.state === "paused" || (error instanceof ApiError && [0, 502, 503].includes(error.status)));
  const time = readAt?.toLocaleTimeString([], { hour12: false });

  function status() {
    if (isStale) return html`<span class="badge warn">Stale since ${time}</span>`;
    if (error) return html`<span class="badge bad">Failing</span>`;
    if (isLive) return html`<span class="dashboards-live" title=${`Read at ${time}`}>Live</span>`;
    return result && html`<span class="badge" title=${count === undefined ? `Read again every ${POLL_MS / 1000} seconds` : "Being read again"}>As of ${time}</span>`;
  }
  /** @param {string} label @param {string} sign @param {() => void} action */
  const tool = (label, sign, action) => html`<button class="quiet" aria-label=${label} title=${label} onClick=${action}>${sign}</button>`;

  return html`
    <section class=${`panel dashboards-tile ${isStale ? "dashboards-stale" : ""}`} aria-label=${tile.title}
      style=${{ gridColumn: `span ${size.width}`, gridRow: `span ${size.height}` }}
      onDragOver=${(/** @type {DragEvent} */ event) => editing && event.preventDefault()} onDrop=${editing?.dropHere}>
      <header draggable=${Boolean(editing)} onDragStart=${editing?.pickUp}>
        <h2 title=${tile.title}>${tile.title}</h2>
        <span class="dashboards-tools">
          ${tool("Open in console", "SQL", () => openInConsole(tile.sql, database || undefined))}
          ${editing && [
            tool("Move earlier", "←", () => editing.move(-1)), tool("Move later", "→", () => editing.move(1)),
            tool("Edit tile", "Edit", editing.edit), tool("Remove tile", "×", editing.remove),
          ]}
        </span>
        ${result?.truncated && !error && html`<span class="badge warn">First ${formatCount(MAX_ROWS)} rows</span>`}
        ${status()}
      </header>
      <div class="dashboards-body">
        ${error && !isStale ? html`<${Failure} error=${error} />` : result ? html`<${Figure} tile=${tile} result=${result} />` : html`<${Loading} />`}
      </div>
      ${result && !error && result.warnings.length > 0 && html`<p class="dashboards-warning">${result.warnings[0].message}</p>`}
      ${editing && html`<${Corner} size=${size} onStretch=${setStretched} onResize=${editing.resize} />`}
    </section>`;
}

/** Resizes its tile, by dragging or by the arrow keys. @param {{size: Size, onStretch: (size: Size | null) => void, onResize: (size: Size) => void}} props */
function Corner({ size, onStretch, onResize }) {
  const grip = useRef(/** @type {{box: DOMRect, size: Size} | null} */ (null));
  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function grab({ currentTarget, pointerId }) {
    currentTarget.setPointerCapture(pointerId);
    grip.current = { box: (currentTarget.parentElement ?? currentTarget).getBoundingClientRect(), size };
  }
  /** @param {PointerEvent} event */
  function drag({ clientX, clientY }) {
    if (!grip.current) return;
    const { box, size: from } = grip.current;
    onStretch(fitSize({ width: (from.width * (clientX - box.left)) / box.width, height: (from.height * (clientY - box.top)) / box.height }));
  }
  function release() {
    if (grip.current && grip.current.size !== size) onResize(size);
    grip.current = null;
    onStretch(null);
  }
  /** @param {KeyboardEvent} event */
  function press(event) {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    onResize(fitSize({ width: size.width + step[0], height: size.height + step[1] }));
  }
  return html`<button class="dashboards-corner" aria-label="Resize tile" title="Drag, or use the arrow keys"
    onPointerDown=${grab} onPointerMove=${drag} onLostPointerCapture=${release} onKeyDown=${press} />`;
}
