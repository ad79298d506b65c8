import { unquote } from "./declarations.js";

/** @import { Declaration, Values } from "./declarations.js" */
/**
 * @typedef {object} Example
 * @property {string} prelude the WITH clause that holds its sample rows
 * @property {string[]} tables the tables that it makes of them
 * @property {Values} values
 */

/**
 * Splits what follows an opening parenthesis at its own commas, up to the one that closes it.
 * @param {string} text
 */
function splitArguments(text) {
  const parts = [""];
  let depth = 0;
  for (const token of text.match(/'[^']*'|./gs) ?? []) {
    depth += Number(token === "(") - Number(token === ")");
    if (depth < 0) break;
    if (token === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/**
 * Reads a function's example into its form.
 * @param {Declaration} declaration
 * @returns {Example}
 */
export function readExample({ name, example, args }) {
  const prelude = example.slice(0, example.search(/^SELECT /m));
  const call = `FROM ${name}(`;
  /** @type {Example} */
  const read = { prelude, tables: [], values: {} };
  splitArguments(example.slice(example.indexOf(call) + call.length)).forEach((part, position) => {
    const [, label, table, written] = /^(?:(\w+) => )?(TABLE )?(.*)$/s.exec(part) ?? [];
    // Some functions take a text where a table may stand, as short for a later argument.
    const fits = (/** @type {{kind: string}} */ { kind }) => table || args[position].kind !== "table" || kind === "text";
    const argument = label ? args.find((each) => each.name === label) : args.slice(position).find(fits);
    if (!argument || (table && !prelude)) return;
    if (table) read.tables.push(written);
    read.values[argument.name] = argument.kind === "boolean" ? written.toLowerCase() : unquote(written);
  });
  return read;
}
