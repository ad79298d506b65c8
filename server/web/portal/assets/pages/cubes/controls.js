// The controls that change a layout.
import { html } from "../../vendor/preact.js";
import { fieldOf, levelsOf } from "./catalog.js";
import { AXES, captionOf, drillUp, place, replaceLevels, withFilter } from "./layout.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {{cube: import("./catalog.js").Cube, layout: Layout, onChange: (layout: Layout) => void, onFilter: (field: string) => void}} Props */

/** Lists the measures and the dimensions. @param {Props} props */
export function Fields({ cube, layout, onChange, onFilter }) {
  /** @param {string} name */
  const toggle = (name) => onChange({ ...layout, measures: cube.measures.filter((other) => layout.measures.includes(other) !== (other === name)) });
  return html`
    <div class="cubes-fields">
      <h3>Measures</h3>
      ${cube.measures.map((name) => html`
        <label><input type="checkbox" name=${name} checked=${layout.measures.includes(name)} onChange=${() => toggle(name)} /> ${name}</label>`)}
      ${cube.fields.map(({ name, hierarchy, tree }, i) => html`
        ${hierarchy !== cube.fields[i - 1]?.hierarchy && html`<h3>${hierarchy || "Dimensions"}</h3>`}
        <div>
          <span title=${name}>${name}</span>
          ${AXES.map((axis) => html`
            <button aria-label=${`${name} on ${axis}`} aria-pressed=${layout[axis].includes(name)}
              onClick=${() => onChange(place(cube, layout, name, layout[axis].includes(name) ? null : axis))}>${axis === "rows" ? "Row" : "Col"}</button>`)}
          <button aria-label=${`Filter ${name}`} aria-pressed=${layout.filters.some((filter) => filter.field === name)} disabled=${Boolean(tree)}
            onClick=${() => onFilter(name)}>Filter</button>
        </div>`)}
    </div>`;
}

/** Shows what is on each axis, and the filters. @param {Props} props */
export function Shelves({ cube, layout, onChange, onFilter }) {
  /** @param {string} name */
  function chip(name) {
    const levels = levelsOf(cube, name);
    const above = levels[levels.indexOf(name) - 1];
    const opened = layout.trail.find((member) => member.field === above);
    const rollUp = () => onChange(opened ? drillUp(cube, layout, opened) : replaceLevels(layout, [name], above));
    return html`
      <span class="cubes-chip">
        ${name}
        ${above && html`<button aria-label=${`Roll ${name} up to ${above}`} title=${`Roll up to ${above}`} onClick=${rollUp}>↑</button>`}
        <button aria-label=${`Remove ${name}`} onClick=${() => onChange(place(cube, layout, name, null))}>×</button>
      </span>`;
  }
  /** @param {string[]} names */
  const shelf = (names) => (names.length > 0 ? names.map(chip) : html`<span class="cubes-null">none</span>`);
  return html`
    <div class="toolbar cubes-shelves">
      <span class="muted">Rows</span>${shelf(layout.rows)}
      <button aria-label="Swap rows and columns" onClick=${() => onChange({ ...layout, rows: layout.columns, columns: layout.rows })}>⇄ Swap</button>
      <span class="muted">Columns</span>${shelf(layout.columns)}
      ${layout.filters.length > 0 && html`<span class="muted">Where</span>`}
      ${layout.filters.map(({ field, values }) => html`
        <span class="cubes-chip">
          <button onClick=${() => onFilter(field)}>
            ${field}: ${values.length > 3 ? `${values.length} members` : values.map((value) => captionOf({ field, value })).join(", ")}
          </button>
          <button aria-label=${`Remove the filter on ${field}`} onClick=${() => onChange(withFilter(layout, field, []))}>×</button>
        </span>`)}
    </div>`;
}

/** Shows the way back up each hierarchy that was drilled into. @param {Props} props */
export function Breadcrumbs({ cube, layout, onChange }) {
  const trails = Map.groupBy(layout.trail, (member) => fieldOf(cube, member.field).hierarchy);
  return html`${[...trails].map(([hierarchy, members]) => html`
    <nav class="cubes-trail" aria-label=${`Levels of ${hierarchy}`}>
      ${members.map((member, i) => html`
        <button onClick=${() => onChange(drillUp(cube, layout, member))}>${i === 0 ? `All ${hierarchy}` : captionOf(members[i - 1])}</button> ›`)}
      <b>${captionOf(members[members.length - 1])}</b>
    </nav>`)}`;
}
