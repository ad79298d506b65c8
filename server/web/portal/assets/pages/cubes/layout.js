// How a cube is laid out, and the moves from one layout to the next.
import { fieldOf, levelsOf } from "./catalog.js";

/** @typedef {import("./catalog.js").Cube} Cube */
/** @typedef {import("../../lib/api.js").Cell} Cell */
/** @typedef {"rows" | "columns"} Axis */
/** A value of a field. Only a tree's node has a label. @typedef {{field: string, value: Cell, label?: Cell}} Member */
/**
 * @typedef {object} Layout
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {string[]} measures
 * @property {{field: string, values: Cell[]}[]} filters
 * @property {Member[]} trail The members that were drilled into, in order.
 */

/** @type {Axis[]} */
export const AXES = ["rows", "columns"];

/** @param {Cube} cube @returns {Layout} */
export function firstLayout(cube) {
  const tops = cube.fields.filter((field) => !field.tree && levelsOf(cube, field.name)[0] === field.name).map((field) => field.name);
  const isTime = (/** @type {string} */ name) => /^(yr|year)/i.test(name);
  const columns = tops.length > 1 ? tops.filter(isTime).slice(0, 1) : [];
  return { rows: tops.filter((name) => !columns.includes(name)).slice(0, 1), columns, measures: cube.measures.slice(0, 1), filters: [], trail: [] };
}

/** Reads a layout from the page's address, which may be mistyped or older than the cube. @param {Cube} cube @param {string | undefined} text */
export function readLayout(cube, text) {
  try {
    /** @type {Layout} */
    const layout = JSON.parse(text ?? "");
    const used = [...layout.rows, ...layout.columns, ...layout.filters.map((filter) => filter.field), ...layout.trail.map((member) => member.field)];
    const fits = used.every((name) => cube.fields.some((field) => field.name === name)) && layout.filters.every((filter) => filter.values.length > 0);
    if (fits && layout.measures.every((measure) => cube.measures.includes(measure))) return layout;
  } catch {
    // It is no layout.
  }
  return firstLayout(cube);
}

/** @param {Member} member */
export function captionOf({ value, label }) {
  return String(label ?? value ?? "NULL") || "(empty)";
}

/** Puts a field on an axis, above any finer level of its hierarchy, or takes it off both. @param {Cube} cube @param {Layout} layout @param {string} name @param {Axis | null} axis */
export function place(cube, layout, name, axis) {
  const next = { ...layout, rows: layout.rows.filter((other) => other !== name), columns: layout.columns.filter((other) => other !== name) };
  if (axis) {
    const levels = levelsOf(cube, name);
    const finer = next[axis].findIndex((other) => levels.indexOf(other) > levels.indexOf(name));
    next[axis].splice(finer < 0 ? next[axis].length : finer, 0, name);
  }
  return next;
}

/** @param {Cube} cube @param {string} name @returns {string | undefined} */
export function levelBelow(cube, name) {
  const levels = levelsOf(cube, name);
  return fieldOf(cube, name).tree ? name : levels[levels.indexOf(name) + 1];
}

/** Opens the last of a heading's members, within those of its hierarchy that stand before it. @param {Cube} cube @param {Layout} layout @param {Member[]} members */
export function drillDown(cube, layout, members) {
  const { field } = members[members.length - 1];
  const levels = levelsOf(cube, field);
  const opened = members.filter((member) => levels.includes(member.field) && levels.indexOf(member.field) <= levels.indexOf(field));
  const shown = replaceLevels(layout, opened.map((member) => member.field), levelBelow(cube, field) ?? field);
  return { ...shown, trail: [...layout.trail, ...opened] };
}

/** Goes back to the level at which a member of the trail was opened. @param {Cube} cube @param {Layout} layout @param {Member} member */
export function drillUp(cube, layout, member) {
  const levels = levelsOf(cube, member.field);
  const trail = layout.trail.filter((other, i) => i < layout.trail.indexOf(member) || !levels.includes(other.field));
  return { ...replaceLevels(layout, levels.slice(levels.indexOf(member.field)), member.field), trail };
}

/** Shows one level where the first of some others stood. @param {Layout} layout @param {string[]} old @param {string} level @returns {Layout} */
export function replaceLevels(layout, old, level) {
  const first = [...layout.rows, ...layout.columns].find((name) => old.includes(name));
  if (first === undefined) return layout;
  /** @param {string[]} names */
  const replace = (names) => names.flatMap((name) => (name === first ? [level] : old.includes(name) || name === level ? [] : [name]));
  return { ...layout, rows: replace(layout.rows), columns: replace(layout.columns) };
}

/** Keeps only some values of a field, or all if none is given. @param {Layout} layout @param {string} field @param {Cell[]} values @returns {Layout} */
export function withFilter(layout, field, values) {
  return { ...layout, filters: [...layout.filters.filter((filter) => filter.field !== field), ...(values.length > 0 ? [{ field, values }] : [])] };
}
