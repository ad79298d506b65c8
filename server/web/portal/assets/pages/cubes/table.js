import { html } from "../../vendor/preact.js";
import { formatCell } from "../../lib/format.js";
import { captionOf, levelBelow } from "./layout.js";

/** @typedef {import("./pivot.js").Heading} Heading */
/** @typedef {import("./layout.js").Member} Member */

/** @param {Heading} heading @param {Heading | undefined} before @param {number} level */
function repeats(heading, before, level) {
  return heading.members.slice(0, level + 1).every((member, i) => member.value === before?.members[i]?.value);
}

/** @param {{cube: import("./catalog.js").Cube, pivot: import("./pivot.js").Pivot, onDrill: (members: Member[]) => void}} props */
export function PivotTable({ cube, pivot, onDrill }) {
  const { layout, rows, columns, measures } = pivot;

  /** @param {Heading[]} headings @param {number} index @param {number} level */
  function caption(headings, index, level) {
    const heading = headings[index];
    const member = heading.members[level];
    if (!member) return level === heading.members.length ? html`<b>${level === 0 ? "Total" : "Subtotal"}</b>` : null;
    if (repeats(heading, headings[index - 1], level)) return null;
    const text = html`<span class=${member.value === null || member.value === "" ? "cubes-null" : ""}>${captionOf(member)}</span>`;
    if (levelBelow(cube, member.field) === undefined) return text;
    return html`<button class="cubes-drill" title=${`Drill into ${captionOf(member)}`} onClick=${() => onDrill(heading.members.slice(0, level + 1))}>${text}</button>`;
  }

  /** @param {Heading} row @param {Heading} column */
  function figures(row, column) {
    const cells = pivot.figures(row, column);
    return measures.map((measure, i) => html`
      <td class=${`num ${column.isTotal ? "cubes-total" : ""} ${cells?.[i] === null ? "cubes-null" : ""}`}>${cells && formatCell(cells[i], measure)}</td>`);
  }

  const stub = layout.rows.length > 0 ? layout.rows : [""];
  return html`
    <table class="cubes-pivot" aria-label=${`Pivot of ${cube.name}`}>
      <thead>
        ${layout.columns.map((field, level) => html`
          <tr>
            <th colspan=${stub.length} class="cubes-field num">${field}</th>
            ${columns.map((_, i) => html`<th scope="col" colspan=${measures.length} class="num">${caption(columns, i, level)}</th>`)}
          </tr>`)}
        <tr>
          ${stub.map((field) => html`<th class="cubes-field">${field}</th>`)}
          ${columns.map(() => measures.map((measure) => html`<th scope="col" class="cubes-field num">${measure.name}</th>`))}
        </tr>
      </thead>
      <tbody>
        ${rows.map((row, i) => html`
          <tr class=${row.isTotal ? "cubes-total" : ""}>
            ${stub.map((_, level) => html`<th scope="row">${caption(rows, i, level)}</th>`)}
            ${columns.map((column) => figures(row, column))}
          </tr>`)}
      </tbody>
    </table>`;
}
