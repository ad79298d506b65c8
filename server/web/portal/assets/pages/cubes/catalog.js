// What the explorer knows of a cube, read from the system tables.
import { texts } from "../../lib/api.js";

/**
 * Something that can stand on an axis: a dimension, or the nodes of a parent-child hierarchy.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type
 * @property {string} hierarchy Empty for a dimension on its own.
 * @property {string} [tree] The name of the parent-child hierarchy.
 */
/** @typedef {{database: string, name: string, fields: Field[], measures: string[]}} Cube */

/** @param {AbortSignal} signal */
export function listCubes(signal) {
  return texts("SELECT DISTINCT database_name, cube_name FROM bourse.cube_measures ORDER BY 1, 2", { signal });
}

/**
 * The fields of a hierarchy come together, coarsest first.
 * @param {string} database @param {string} name @param {AbortSignal} signal
 * @returns {Promise<Cube>}
 */
export async function describeCube(database, name, signal) {
  /** @param {string} table @param {string} order */
  const read = (table, order) =>
    texts(`SELECT * FROM bourse.${table} WHERE database_name = ? AND cube_name = ? ORDER BY ${order}`, { params: [database, name], signal });
  const [dimensions, levels, measures] = await Promise.all([
    read("cube_dimensions", "position"), read("cube_hierarchies", "name, level"), read("cube_measures", "position"),
  ]);
  if (measures.length === 0) throw new Error(`There is no cube ${database}.${name} that you may read.`);
  /** @param {string} dimension */
  const typeOf = (dimension) => dimensions.find((d) => d.name === dimension)?.type ?? "";
  /** @type {Field[]} */
  const layered = levels.map((level) => level.kind === "levels"
    ? { name: level.dimension, type: typeOf(level.dimension), hierarchy: level.name }
    : { name: `${level.name} tree`, type: typeOf(level.dimension), hierarchy: level.name, tree: level.name });
  const alone = dimensions.filter((d) => !layered.some((field) => field.name === d.name)).map((d) => ({ name: d.name, type: d.type, hierarchy: "" }));
  return { database, name, fields: [...layered, ...alone], measures: measures.map((measure) => measure.name) };
}

/** @param {Cube} cube @param {string} name */
export function fieldOf(cube, name) {
  const field = cube.fields.find((candidate) => candidate.name === name);
  if (!field) throw new Error(`The cube has no dimension ${name}.`);
  return field;
}

/** The names of the levels of a field's hierarchy, coarsest first. @param {Cube} cube @param {string} name */
export function levelsOf(cube, name) {
  const { hierarchy } = fieldOf(cube, name);
  return hierarchy ? cube.fields.filter((field) => field.hierarchy === hierarchy).map((field) => field.name) : [name];
}
