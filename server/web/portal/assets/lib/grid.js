import { html, useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact.js";
import { Dialog } from "./dialog.js";
import { formatCell, isNumeric } from "./format.js";
import { useSize } from "./hooks.js";
import { sortRows, tabSeparated } from "./rows.js";

/** @import { Cell, Column, Result } from "./api.js" */
/** @typedef {{row: number, column: number}} Place */

const ROW_PX = 24;
const SPARE_ROWS = 12;
const MAX_TEXT_WIDTH = 60;
const MAX_TEXT_DRAWN = 400;

/**
 * Widths in characters. Every row counts, so that no number is ever cut short. The gaps narrow before the grid scrolls.
 * @param {Pick<Result, "columns" | "rows">} result
 */
function columnTemplate({ columns, rows }) {
  const widths = columns.map((column, i) => {
    const heading = Math.min(column.name.length + 2, MAX_TEXT_WIDTH);
    const numeric = isNumeric(column);
    let longest = 4;
    let width = 4;
    for (const { [i]: cell } of rows) {
      const text = String(cell);
      if (!numeric) width = Math.max(width, Math.min(text.length * (/[\u2e80-\uffff]/.test(text) ? 2 : 1), MAX_TEXT_WIDTH));
      else if (text.length >= longest || typeof cell === "number") width = Math.max(width, formatCell(cell, column).length);
      longest = Math.max(longest, text.length);
    }
    const needed = Math.max(heading, width);
    return `minmax(${needed + 2.2}ch, ${needed + 4}ch)`;
  });
  return `${String(rows.length).length + 3}ch ${widths.join(" ")}`;
}

/**
 * The style sheet draws the thousands separators, so a search of the page finds a number as SQL writes it.
 * @param {Cell} cell
 * @param {Column} column
 */
function drawCell(cell, column) {
  if (cell === null) return html`<span class="null">NULL</span>`;
  const text = formatCell(cell, column);
  if (!isNumeric(column)) return text.slice(0, MAX_TEXT_DRAWN).replace(/\r?\n/g, "↵");
  return text.split(",").map((digits, i) => (i ? html`<span class="thousands">${digits}</span>` : digits));
}

/**
 * A result as a table that draws only the rows in view.
 * @param {{result: Pick<Result, "columns" | "rows">, label?: string, onRowClick?: (row: Cell[]) => void}} props
 */
export function Grid({ result, label = "Result", onRowClick }) {
  const { columns } = result;
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  const { height } = useSize(scroller);
  const [topRow, setTopRow] = useState(0);
  const [sort, setSort] = useState(/** @type {{column: number, descending: boolean} | null} */ (null));
  const [[anchor, cursor], setSelection] = useState([{ row: 0, column: 0 }, { row: 0, column: 0 }]);
  const [opened, setOpened] = useState(/** @type {{name: string, cell: Cell} | null} */ (null));
  const template = useMemo(() => columnTemplate(result), [result]);
  const rows = useMemo(() => (sort && columns[sort.column] ? sortRows(result.rows, columns, sort.column, sort.descending) : result.rows), [result, sort]);

  const pageRows = Math.ceil(height / ROW_PX);
  const first = Math.max(0, Math.min(topRow, rows.length - pageRows) - SPARE_ROWS);
  const [top, bottom] = [anchor.row, cursor.row].sort((a, b) => a - b);
  const [left, right] = [anchor.column, cursor.column].sort((a, b) => a - b);

  /** @type {(place: Place, extend: boolean) => void} */
  const select = (place, extend) => setSelection([extend ? anchor : place, place]);
  /** @param {Place} place */
  const open = ({ row, column }) => setOpened({ name: columns[column].name, cell: rows[row][column] });
  /** @param {number} column */
  const cycleSort = (column) => setSort(sort?.column !== column ? { column, descending: false } : sort.descending ? null : { column, descending: true });

  /** @param {Place} place */
  function reveal({ row, column }) {
    const grid = /** @type {HTMLElement} */ (scroller.current);
    const heading = /** @type {HTMLElement} */ (grid.children[0].children[column + 1]);
    grid.scrollTop = Math.min(row * ROW_PX, Math.max(grid.scrollTop, (row + 2) * ROW_PX - height));
    grid.scrollLeft = column && Math.min(heading.offsetLeft, Math.max(grid.scrollLeft, heading.offsetLeft + heading.offsetWidth - grid.clientWidth));
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.target !== scroller.current || !rows[cursor.row]) return;
    /** @type {Record<string, [number, number] | undefined>} */
    const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-pageRows, 0], PageDown: [pageRows, 0], Home: [-Infinity, 0], End: [Infinity, 0] };
    const move = moves[event.key];
    if (move) {
      const place = { row: Math.max(0, Math.min(rows.length - 1, cursor.row + move[0])), column: Math.max(0, Math.min(columns.length - 1, cursor.column + move[1])) };
      select(place, event.shiftKey);
      reveal(place);
    } else if (event.key === "a" && (event.ctrlKey || event.metaKey)) {
      setSelection([{ row: rows.length - 1, column: columns.length - 1 }, { row: 0, column: 0 }]);
    } else if (event.key === "Enter") {
      onRowClick ? onRowClick(rows[cursor.row]) : open(cursor);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {ClipboardEvent} event */
  function onCopy(event) {
    if (document.activeElement !== scroller.current) return;
    const cells = rows.slice(top, bottom + 1).map((row) => row.slice(left, right + 1));
    if (cells.length > 1 && cells.length === rows.length) cells.unshift(columns.slice(left, right + 1).map(({ name }) => name));
    event.clipboardData?.setData("text/plain", tabSeparated(cells, (i) => isNumeric(columns[left + i])));
    event.preventDefault();
  }

  // With no text selected, a browser sends the event to the body rather than to the grid.
  useLayoutEffect(() => {
    document.addEventListener("copy", onCopy);
    return () => document.removeEventListener("copy", onCopy);
  });

  /** @type {(cells: Cell[], row: number) => import("../vendor/preact.js").Children} */
  const drawRow = (cells, row) => html`
    <div role="row" key=${row} aria-rowindex=${row + 2} onClick=${() => onRowClick?.(cells)}>
      <div role="rowheader">${row + 1}</div>
      ${cells.map((cell, column) => html`
        <div role="gridcell" class=${isNumeric(columns[column]) ? "num" : ""} title=${String(cell ?? "").slice(0, MAX_TEXT_DRAWN)}
          aria-selected=${row >= top && row <= bottom && column >= left && column <= right}
          onMouseDown=${(/** @type {MouseEvent} */ event) => select({ row, column }, event.shiftKey)}
          onMouseEnter=${(/** @type {MouseEvent} */ event) => event.buttons === 1 && select({ row, column }, true)}
          onDblClick=${() => open({ row, column })}>${drawCell(cell, columns[column])}</div>`)}
    </div>`;

  return html`
    <div class="grid ${onRowClick ? "clickable" : ""}" role="grid" tabindex="0" ref=${scroller} aria-label=${label} aria-rowcount=${rows.length + 1}
      style=${{ "--columns": template }} onKeyDown=${onKeyDown}
      onScroll=${() => setTopRow(Math.floor((scroller.current?.scrollTop ?? 0) / ROW_PX))}>
      <div role="row" class="grid-head">
        <div />
        ${columns.map((column, i) => html`
          <div role="columnheader" class=${isNumeric(column) ? "num" : ""} aria-sort=${sort?.column === i ? (sort.descending ? "descending" : "ascending") : undefined}>
            <button type="button" title="${column.name}: ${column.type}" onClick=${() => cycleSort(i)}>${column.name}</button>
          </div>`)}
      </div>
      <div role="rowgroup" style=${{ height: `${rows.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}>
        ${rows.slice(first, first + pageRows + 2 * SPARE_ROWS).map((cells, i) => drawRow(cells, first + i))}
      </div>
      ${rows.length === 0 && html`<div class="empty">No rows</div>`}
    </div>
    ${opened && html`
      <${Dialog} title=${opened.name} onClose=${() => setOpened(null)}>
        <pre class="cell-value ${opened.cell === null ? "muted" : ""}">${String(opened.cell ?? "NULL")}</pre>
        <form method="dialog"><button>Close</button></form>
      <//>`}`;
}
