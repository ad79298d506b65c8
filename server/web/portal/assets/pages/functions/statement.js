import { quoteText } from "../../lib/sql.js";

/** @import { Argument, Declaration, Values } from "./declarations.js" */
/** @import { Example } from "./example.js" */

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const LINE_WIDTH = 80;

/**
 * Constants are written out, since some decide the result's columns and so cannot be parameters.
 * What is no number goes as text, for the server to refuse by the argument's name.
 * @param {Pick<Argument, "kind">} argument
 * @param {string} value
 */
export function literal({ kind }, value) {
  if (kind === "table") return `TABLE ${value}`;
  if (kind === "boolean") return value === "true" ? "TRUE" : "FALSE";
  return ["number", "integer"].includes(kind) && NUMBER.test(value.trim()) ? value.trim() : quoteText(value);
}

/**
 * The statement that a form stands for.
 * @param {Declaration} declaration
 * @param {Example} example
 * @param {Values} values
 */
export function statementOf({ name, args }, example, values) {
  const given = args.filter((argument) => values[argument.name]);
  const named = args.findIndex((argument, i) => argument !== given[i] || argument.kind !== "table" || !argument.positional);
  const parts = given.map((argument, i) => (named < 0 || i < named ? "" : `${argument.name} => `) + literal(argument, values[argument.name]));
  const lines = [`SELECT * FROM ${name}(${parts.shift() ?? ""}`];
  for (const part of parts) {
    const last = `${lines.pop()},`;
    lines.push(...(last.length + part.length > LINE_WIDTH ? [last, `  ${part}`] : [`${last} ${part}`]));
  }
  const usesSamples = given.some((argument) => argument.kind === "table" && example.tables.includes(values[argument.name]));
  return `${usesSamples ? example.prelude : ""}${lines.join("\n")})`;
}
