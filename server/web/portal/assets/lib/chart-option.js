// Numbers here only place marks. What a tooltip shows comes from the row itself, as text.
import { formatCell, isNumeric, isQuantity, kindOf } from "./format.js";

/** @import { Cell, Result } from "./api.js" */
/** @import { FullSpec } from "./chart-spec.js" */
/** @import { ChartOption, SeriesOption } from "../vendor/echarts.js" */
/** @typedef {{name: string, rows: Cell[][], shown: number[], series: SeriesOption}} Trace `shown` is the columns in its tooltip. */

export const MAX_SERIES = 20;
const PALETTE = ["#5aa9f8", "#e8b34b", "#34c38f", "#c792ea", "#f2666c", "#4dd0e1", "#f29e6d", "#a3be5c", "#f48fb1", "#9aa7ff"];
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 6 });
const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 10 });

/** @param {string} name */
const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
/** @param {number} value */
const tickLabel = (value) => (Math.abs(value) >= 1e5 ? compact : plain).format(value);
/** @param {Cell} cell */
const position = (cell) => (cell === null ? NaN : Number(cell));
/**
 * Times are read and drawn as UTC, so the axis shows what the server wrote, in any browser's zone.
 * @param {Cell} cell
 */
const instant = (cell) => Date.parse(String(cell).length > 10 ? `${String(cell).replace(" ", "T").replace(/Z$/, "")}Z` : String(cell));

/**
 * Splits the rows by the spec's series column.
 * @param {Pick<Result, "columns" | "rows">} result
 * @param {FullSpec} spec
 */
export function groupRows({ columns, rows }, spec) {
  const index = columns.findIndex(({ name }) => name === spec.series);
  return Map.groupBy(rows, (row) => (index < 0 ? "" : String(row[index] ?? "NULL")));
}

/**
 * @param {string} heading
 * @param {{label: string, value: string, colour?: string}[]} lines
 */
function tooltipElement(heading, lines) {
  /** @type {(tag: string, text: string, colour?: string) => HTMLElement} */
  const element = (tag, text, colour = "") => {
    const node = Object.assign(document.createElement(tag), { textContent: text });
    node.style.color = colour;
    return node;
  };
  const tip = Object.assign(document.createElement("div"), { className: "chart-tip" });
  tip.append(element("b", heading), ...lines.flatMap(({ label, value, colour }) => [element("span", label, colour), element("span", value)]));
  return tip;
}

/**
 * @param {Result["columns"]} columns
 * @param {[string, Cell[][]][]} groups the rows of each series
 * @param {FullSpec} spec
 * @returns {ChartOption}
 */
export function chartOption(columns, groups, spec) {
  const indexOf = (/** @type {string} */ name) => columns.findIndex((column) => column.name === name);
  const x = indexOf(spec.x);
  const ys = spec.y.map(indexOf);
  const band = spec.band?.map(indexOf) ?? [];
  const timed = x >= 0 && kindOf(columns[x]) === "time";
  const continuous = spec.kind === "line" && (timed || (x >= 0 && isQuantity(columns[x])));
  /** @type {(row: Cell[], i: number) => string} */
  const labelOf = (row, i) => (x < 0 ? String(i + 1) : formatCell(row[x], columns[x]));
  const along = (/** @type {Cell[]} */ row) => (timed ? instant(row[x]) : position(row[x]));
  const numbered = spec.kind !== "bar" && x >= 0 && isNumeric(columns[x]);
  if (numbered || timed) groups = groups.map(([name, rows]) => [name, rows.filter((row) => row[x] !== null).sort((a, b) => along(a) - along(b))]);

  // Rows of one series with the same label each get a slot, so that none hides another.
  const slotsOf = (/** @type {Cell[][]} */ rows) => {
    /** @type {Map<string, number>} */
    const seen = new Map();
    return rows.map(labelOf).map((label) => `${label}\0${seen.set(label, (seen.get(label) ?? 0) + 1).get(label)}`);
  };
  const slots = continuous ? [] : [...new Set(groups.flatMap(([, rows]) => slotsOf(rows)))];
  if (timed) slots.sort();
  if (numbered) slots.sort(new Intl.Collator("en", { numeric: true }).compare);
  const slotNumbers = new Map(slots.map((slot, i) => [slot, i]));
  const categories = slots.map((slot) => slot.slice(0, slot.lastIndexOf("\0")));

  /** @type {Trace[]} */
  const traces = groups.flatMap(([group, rows]) => {
    const places = continuous ? rows.map(along) : slotsOf(rows).map((slot) => slotNumbers.get(slot) ?? NaN);
    const points = (/** @type {(row: Cell[]) => number[]} */ values) => rows.map((row, i) => [places[i], ...values(row)]);
    if (spec.kind === "candlestick") {
      const [open, high, low, close] = ys;
      const itemStyle = { color: token("up"), borderColor: token("up"), color0: token("down"), borderColor0: token("down") };
      const data = points((row) => [open, close, low, high].map((i) => position(row[i])));
      return [{ name: group, rows, shown: ys, series: { type: "candlestick", itemStyle, barMaxWidth: 14, encode: { x: 0, y: [1, 2, 3, 4] }, data } }];
    }
    const marks = ys.map((y) => {
      const data = points((row) => [position(row[y])]);
      /** @type {SeriesOption} */
      const series = spec.kind === "bar"
        ? { type: "bar", barMaxWidth: 36, large: true, data }
        : { type: "line", showSymbol: rows.length < 40, symbol: "circle", symbolSize: 5, lineStyle: { width: 1.5 }, data };
      return { name: [group, (!group || ys.length > 1) && columns[y].name].filter(Boolean).join(" "), rows, shown: [y, ...band], series };
    });
    const edges = band.map((edge, i) => {
      const data = points((row) => [position(row[edge]) - (i ? position(row[band[0]]) : 0)]);
      /** @type {SeriesOption} */
      const series = { type: "line", stack: `band ${group}`, stackStrategy: "all", symbol: "none", silent: true, lineStyle: { opacity: 0 }, areaStyle: i ? { color: PALETTE[0], opacity: 0.16 } : undefined, data };
      return { name: "", rows, shown: [], series };
    });
    return /** @type {Trace[]} */ ([...marks, ...edges]);
  });

  const legend = spec.kind === "candlestick" ? [] : traces.flatMap(({ name }) => name || []);
  const muted = { color: token("muted"), fontSize: 11 };
  const rule = { lineStyle: { color: token("line") } };
  const axis = { axisLine: rule, axisTick: { show: false }, splitLine: { show: false } };
  const oneDay = timed && categories[0]?.length > 10 && categories[0].slice(0, 10) === categories.at(-1)?.slice(0, 10);
  const wholeMinutes = timed && categories.every((label) => /:\d\d:00(\.0+)?$/.test(label));
  const shorten = (/** @type {string} */ label) => label.slice(oneDay ? 11 : 0, wholeMinutes ? 16 : undefined);
  const fewNames = !timed && categories.length <= 12;
  return {
    animation: false,
    useUTC: true,
    color: PALETTE,
    grid: { left: 10, right: 16, top: legend.length > 1 || spec.series ? 34 : 14, bottom: 8, outerBoundsMode: "same" },
    legend: { show: legend.length > 1, type: "scroll", data: legend, top: 6, icon: "roundRect", itemWidth: 10, itemHeight: 4, textStyle: muted, pageTextStyle: muted, inactiveColor: token("line") },
    dataZoom: [{ id: "zoom", type: "inside", zoomOnMouseWheel: "shift" }],
    xAxis: !continuous
      ? { ...axis, type: "category", data: categories, axisLabel: { ...muted, hideOverlap: true, formatter: shorten, ...(fewNames && { interval: 0, width: 90, overflow: "truncate", rotate: categories.length > 6 ? 30 : 0 }) } }
      : timed
        ? { ...axis, type: "time", axisLabel: { ...muted, hideOverlap: true } }
        : { ...axis, type: spec.logX ? "log" : "value", min: "dataMin", max: "dataMax", axisLabel: { ...muted, hideOverlap: true, formatter: tickLabel } },
    yAxis: { type: "value", scale: spec.kind !== "bar", splitNumber: 4, splitLine: { lineStyle: { ...rule.lineStyle, opacity: 0.6 } }, axisLabel: { ...muted, formatter: tickLabel } },
    tooltip: {
      trigger: "axis",
      confine: true,
      backgroundColor: token("raised"),
      borderColor: token("line"),
      textStyle: { color: token("text") },
      formatter(hovered) {
        const marks = [hovered].flat().map(({ seriesIndex = 0, dataIndex }) => ({ trace: traces[seriesIndex], dataIndex, colour: PALETTE[seriesIndex % PALETTE.length] }));
        const lines = marks.flatMap(({ trace, dataIndex, colour }) => trace.shown.map((column, i) => ({
          ...(i === 0 && spec.kind !== "candlestick" ? { label: trace.name, colour } : { label: columns[column].name }),
          value: formatCell(trace.rows[dataIndex][column], columns[column]),
        })));
        return tooltipElement(labelOf(marks[0].trace.rows[marks[0].dataIndex], marks[0].dataIndex), lines);
      },
    },
    series: traces.map(({ name, series }, i) => /** @type {SeriesOption} */ ({ ...series, id: `${spec.kind} ${i}`, name, color: PALETTE[i % PALETTE.length] })),
  };
}
