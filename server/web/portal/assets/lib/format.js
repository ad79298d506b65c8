// Exact numbers arrive as text and stay text: nothing here turns a DECIMAL into a Number.

/** @import { Cell, Column } from "./api.js" */

const PLAIN_NUMBER = /^(-?)(\d+)(?:\.(\d+))?$/;
const LABEL_NAME = /(^|_)(id|seq|year|yr|code|no|number|port|seed)$|key$/i;
const FLOAT_PLACES = 6;

/** @param {Column} column */
export function kindOf({ type }) {
  if (/^((tiny|small|medium|big)?int|year)/i.test(type)) return "integer";
  if (/^decimal/i.test(type)) return "decimal";
  if (/^(double|float)/i.test(type)) return "float";
  return /^(date|timestamp)/i.test(type) ? "time" : "text";
}

/** @param {Column} column */
export const isNumeric = (column) => !["time", "text"].includes(kindOf(column));

/**
 * Whether a column holds amounts, rather than numbers that name something, such as years and keys.
 * @param {Column} column
 */
export const isQuantity = (column) => isNumeric(column) && !(kindOf(column) === "integer" && LABEL_NAME.test(column.name));

/**
 * A decimal as a count of units of its last place, rounded half away from zero.
 * @param {string} text
 * @param {number} places
 */
export function toUnits(text, places) {
  const [, sign, whole, fraction = ""] = PLAIN_NUMBER.exec(text) ?? [];
  const units = (BigInt(whole + fraction.padEnd(places + 1, "0").slice(0, places + 1)) + 5n) / 10n;
  return sign ? -units : units;
}

/** @param {string} text */
export const placesOf = (text) => text.split(".")[1]?.length ?? 0;

/**
 * Groups thousands, and rounds to `places` if it is given.
 * @param {string | number} value
 * @param {number} [places]
 */
export function formatNumber(value, places = placesOf(String(value))) {
  const text = String(value);
  if (!PLAIN_NUMBER.test(text)) return text;
  const units = toUnits(text, places);
  const digits = String(units < 0n ? -units : units).padStart(places + 1, "0");
  const whole = digits.slice(0, digits.length - places).replace(/\B(?=(\d{3})+$)/g, ",");
  return (units < 0n ? "-" : "") + whole + (places ? `.${digits.slice(-places)}` : "");
}

/**
 * Exact types keep every digit. A DOUBLE of 0.01 or more is rounded to six places.
 * @param {Cell} cell
 * @param {Column} column
 */
export function formatCell(cell, column) {
  if (cell === null) return "NULL";
  const text = String(cell);
  if (!isQuantity(column)) return text;
  const rounded = kindOf(column) === "float" && Math.abs(Number(cell)) >= 0.01 && placesOf(text) > FLOAT_PLACES;
  return formatNumber(text, rounded ? FLOAT_PLACES : undefined);
}

/**
 * @param {string} a
 * @param {string} b
 */
export function compareDecimals(a, b) {
  const places = Math.max(placesOf(a), placesOf(b));
  return Math.sign(Number(toUnits(a, places) - toUnits(b, places)));
}

/** @param {number} count */
export const formatCount = (count) => formatNumber(count, 0);

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function formatSeconds(seconds) {
  if (seconds < 1) return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
  if (seconds < 120) return `${seconds.toFixed(1)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${formatNumber(seconds / 3600, 1)} h`;
}
