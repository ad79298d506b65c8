import { texts } from "../../lib/api.js";
import { CONTRACTS, PRICER } from "./pricing.js";

/**
 * @typedef {object} Argument
 * @property {string} name
 * @property {string} kind text, number, integer, boolean, table or column
 * @property {boolean} required
 * @property {boolean} positional
 * @property {string[]} choices
 * @property {string} fallback its default, without quotes
 * @property {string} allowed
 * @property {string} description
 */
/** @typedef {{name: string, topic: string, description: string, returns: string, example: string, needs: string, synonyms: string, args: Argument[]}} Declaration */
/** @typedef {Record<string, string>} Values What each field holds. A table's is the SQL that follows TABLE. */

/** @param {string} literal */
export const unquote = (literal) => literal.replace(/^'(.*)'$/s, (_, text) => text.replaceAll("''", "'"));

/**
 * Every table function, in order of the manual's page about it.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Declaration[]>}
 */
export async function loadDeclarations(signal) {
  const [functions, args] = await Promise.all([
    texts("SELECT * FROM bourse.functions WHERE kind = 'table' ORDER BY page, name", { signal }),
    texts("SELECT * FROM bourse.function_arguments ORDER BY position", { signal }),
  ]);
  return functions.map(({ name, page, description, returns, example, example_needs: needs, synonyms }) => ({
    name, description, returns, example, needs, synonyms,
    topic: page.replace(".md", "").replaceAll("-", " "),
    args: (name === PRICER ? [CONTRACTS] : []).concat(args.filter((row) => row.function_name === name).map((row) => ({
      name: row.name,
      kind: row.kind,
      required: row.is_required === "1",
      positional: row.is_positional === "1",
      choices: row.kind === "boolean" ? ["true", "false"] : row.choices.split(", ").filter(Boolean),
      fallback: unquote(row.default_value),
      allowed: row.allowed,
      description: row.description,
    }))),
  }));
}

/**
 * The argument that an error is about: one that it says is needed, or else the first that it names.
 * @param {Declaration} declaration
 * @param {Error} error
 */
export function blamedArgument({ name, args }, { message }) {
  if (!message.startsWith(`${name}: `)) return undefined;
  const words = message.slice(name.length).replace(/'[^']*'/g, "").match(/\w+/g) ?? [];
  const needed = words.filter((_, i) => words[i - 1] === "needs");
  return [...needed, ...words].find((word) => args.some((argument) => argument.name === word));
}
