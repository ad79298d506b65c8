import { useSize } from "../../lib/hooks.js";
import { href } from "../../lib/route.js";
import { Graph, layout } from "../../vendor/dagre.js";
import { html, useEffect, useMemo, useRef } from "../../vendor/preact.js";
import { State, figuresOf, kindLabel, linkTo } from "./figures.js";
import { activeAmong, lineage } from "./flow.js";

/** @import { Stage, Step } from "./flow.js" */
/** @typedef {{x: number, y: number}} Point */

const WIDTH_PX = 204;
/** Smaller than this, the graph scrolls rather than shrinks. */
const LEAST_SCALE = 0.85;

/** @param {Stage} stage */
const heightOf = ({ space, status }) => (space === "source" || space === "sink" || Number(status.lag_seconds) > 0 ? 80 : status.state || space === "mapping" ? 64 : 48);

/**
 * @param {Stage[]} stages
 * @param {Step[]} steps
 */
function arrange(stages, steps) {
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 22, ranksep: 44, edgesep: 10, marginx: 16, marginy: 16 });
  for (const stage of stages) graph.setNode(stage.id, { width: WIDTH_PX, height: heightOf(stage) });
  for (const { from, to } of steps) graph.setEdge(from, to, {});
  layout(graph);
  /** @type {{width: number, height: number}} */
  const { width, height } = graph.graph();
  /** @type {(id: string) => Point} */
  const centreOf = (id) => graph.node(id);
  /** @param {Step} step */
  function curveOf({ from, to }) {
    const [start, end] = [centreOf(from), centreOf(to)];
    // Every second point of dagre's lies in a column of stages, in a lane kept free for this step.
    /** @type {Point[]} */
    const lanes = graph.edge(from, to).points.slice(1, -1).filter((/** @type {Point} */ _, /** @type {number} */ i) => i % 2);
    return [...lanes, end].map(({ x, y }, i) => {
      const last = lanes[i - 1] ?? start;
      const [left, right] = [last.x + WIDTH_PX / 2, x - WIDTH_PX / 2];
      return `${i ? "L" : "M"}${left},${last.y} C${(left + right) / 2},${last.y} ${(left + right) / 2},${y} ${right - 6},${y} h6`;
    }).join(" ");
  }
  return { width, height, centreOf, curveOf };
}

/** @param {{stage: Stage, centre: Point, selected: boolean, dimmed: boolean}} props */
function Card({ stage, centre, selected, dimmed }) {
  const { database, name, kind, status } = stage;
  const height = heightOf(stage);
  const style = { left: `${centre.x - WIDTH_PX / 2}px`, top: `${centre.y - height / 2}px`, width: `${WIDTH_PX}px`, height: `${height}px` };
  return html`
    <a class="pipelines-card ${dimmed ? "pipelines-dimmed" : ""}" data-kind=${kind} data-state=${status.state} style=${style} aria-current=${selected}
      href=${selected ? href("pipelines") : linkTo(stage)} title="${database}.${name}${status.state === "error" ? `: ${status.last_error}` : ""}">
      <span class="pipelines-title"><b>${name}</b><${State} state=${status.state} /></span>
      <small class="muted">${kindLabel(stage)} · ${database}</small>
      <small class="pipelines-figures">${figuresOf(stage).map(({ text, tone }) => html`<span class=${tone}>${text}</span>`)}</small>
    </a>`;
}

/** @param {{stages: Stage[], steps: Step[], selected?: string}} props */
export function FlowGraph({ stages, steps, selected }) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const size = useSize(frame);
  const shape = JSON.stringify([stages.map((stage) => [stage.id, heightOf(stage)]), steps]);
  const { width, height, centreOf, curveOf } = useMemo(() => arrange(stages, steps), [shape]);
  useEffect(() => void frame.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" }), [selected, size.width]);
  const related = selected ? lineage(steps, [selected]) : undefined;
  const isDimmed = (/** @type {string} */ id) => related?.has(id) === false;
  const active = activeAmong(stages, steps);
  const zoom = Math.max(Math.min(size.width / width, 1), LEAST_SCALE);
  return html`
    <div class="pipelines-frame" ref=${frame}>
      <div class="pipelines-graph" style=${{ width: `${width}px`, height: `${height}px`, zoom: String(zoom) }}>
        <svg width=${width} height=${height} aria-hidden="true">
          <marker id="pipelines-arrow" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5" orient="auto"><path d="M0,0 L6,3 L0,6 z" /></marker>
          ${steps.map((step) => html`
            <path key=${step.from + step.to} d=${curveOf(step)} marker-end="url(#pipelines-arrow)"
              class="pipelines-step ${active.has(step.from) ? "pipelines-moving" : ""} ${isDimmed(step.from) || isDimmed(step.to) ? "pipelines-dimmed" : ""}" />`)}
        </svg>
        ${stages.map((stage) => html`<${Card} key=${stage.id} stage=${stage} centre=${centreOf(stage.id)} selected=${stage.id === selected} dimmed=${isDimmed(stage.id)} />`)}
      </div>
    </div>`;
}
