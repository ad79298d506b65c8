import { records } from "../../lib/api.js";
import { formatCell, formatCount, isNumeric, plural } from "../../lib/format.js";
import { Grid } from "../../lib/grid.js";
import { html, useMemo } from "../../vendor/preact.js";

/** @import { Cell } from "../../lib/api.js" */
/** @import { Counts, Preview } from "./spool.js" */

/**
 * @param {number} shown
 * @param {number} all
 * @param {string} noun
 */
const partOf = (shown, all, noun) => (shown < all ? `the first ${formatCount(shown)} of ` : "") + plural(all, noun);

/**
 * An identifier, such as an account's number, is shown without thousands separators.
 * @param {Record<string, Cell>} profiled a row of the profile
 */
const shownAs = ({ column_name, type, meaning }) => ({ name: String(column_name), type: meaning === "identifier" ? "text" : String(type) });

/** @param {{preview: Preview}} props */
export const Profile = ({ preview }) => html`
  <section class="panel upload-profile">
    <header><h2>Profile</h2><span class="muted">${plural(preview.columns.length, "column")}</span></header>
    <div class="upload-scroll">
      <table class="plain">
        <thead><tr>
          <th>Column</th><th>Type</th><th>Looks like</th>
          ${["Empty", "Distinct", "Least", "Median", "Greatest"].map((heading) => html`<th class="num">${heading}</th>`)}<th>Most common</th>
        </tr></thead>
        <tbody>
          ${records(preview.profile).map((row) => {
            const column = shownAs(row);
            const shown = (/** @type {Cell} */ cell) => (cell === null ? "" : formatCell(cell, column));
            const share = Math.round(Number(row.top_share) * 100);
            return html`<tr>
              <td class="mono" title=${column.name}>${column.name}</td><td class="mono muted">${row.type}</td><td><span class="badge">${row.meaning}</span></td>
              <td class="num ${row.nulls ? "upload-gaps" : "muted"}">${formatCount(Number(row.nulls))}</td>
              <td class="num">${String(row.estimated).includes("distinct") && "≈ "}${formatCount(Number(row.distinct_count))}</td>
              <td class="num">${shown(row.min)}</td>
              <td class="num">${isNumeric(column) && html`${String(row.estimated).includes("median") && "≈ "}${shown(row.median)}`}</td>
              <td class="num">${shown(row.max)}</td>
              <td>${share > 1 && row.distinct_count !== row.row_count && html`<span class="muted">${share}%</span> ${shown(row.top_value)}`}</td>
            </tr>`;
          })}
        </tbody>
      </table>
    </div>
  </section>`;

/** @param {{counts: Counts}} props */
export const Rejects = ({ counts: { rejects, reject_count } }) => reject_count > 0 && html`
  <section class="panel upload-rejects">
    <header><h2 class="down">Rejects</h2><span class="muted">${partOf(rejects.length, reject_count, "record")}</span></header>
    <div class="upload-scroll">
      <table class="plain">
        <thead><tr><th>Place</th><th>Reason</th><th>Record</th></tr></thead>
        <tbody>${rejects.map(({ place, reason, record }) => html`<tr><td>${place}</td><td class="upload-reason">${reason}</td><td class="mono" title=${record}>${record}</td></tr>`)}</tbody>
      </table>
    </div>
  </section>`;

/** @param {{preview: Preview}} props */
export function Rows({ preview }) {
  const result = useMemo(() => ({ columns: records(preview.profile).map(shownAs), rows: preview.rows }), [preview]);
  return html`
    <section class="panel upload-rows">
      <header><h2>Rows</h2><span class="muted">${partOf(preview.rows.length, preview.row_count, "row")}</span></header>
      <${Grid} result=${result} label="The file's first rows" />
    </section>`;
}
