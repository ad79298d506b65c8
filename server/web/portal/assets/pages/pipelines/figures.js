import { formatNumber, formatSeconds, plural } from "../../lib/format.js";
import { href } from "../../lib/route.js";
import { html } from "../../vendor/preact.js";

/** @import { Stage } from "./flow.js" */

/** Less lag than this is the time that a batch takes, and no cause for alarm. */
const LATE_SECONDS = 5;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/**
 * Views and copies that refresh on a schedule are behind by design.
 * @param {Stage} stage
 */
export const isLate = ({ space, status }) => space !== "table" && Number(status.lag_seconds) >= LATE_SECONDS;

/** @param {Stage} stage */
export const linkTo = ({ space, database, name }) => href("pipelines", space, database, name);

/** @param {Stage} stage */
export const kindLabel = ({ kind, status }) => [kind === "table" && status.state ? "hbase" : status.medium, kind].filter(Boolean).join(" ");

/** @param {number} rate */
export const formatRate = (rate) => formatNumber(rate.toFixed(rate > 0 && rate < 10 ? 1 : 0));

/** @param {{state?: string}} props */
export const State = ({ state }) => state && html`<span class="badge ${{ error: "bad", paused: "warn" }[state] ?? "ok"}">${state}</span>`;

/** @param {number} seconds */
const ago = (seconds) => (seconds < 2 ? "just now" : `${formatSeconds(seconds).replace(".0 ", " ")} ago`);

/**
 * What is worth knowing of a stage at a glance, each with the class that colours it.
 * @param {Stage} stage
 * @returns {{text: string, tone?: string}[]}
 */
export function figuresOf(stage) {
  const { kind, rate, status } = stage;
  const [total, pending, bytes, lag, rejected] = [status.total, status.pending, status.lag_bytes, status.lag_seconds, status.rejected].map((cell) => Number(cell ?? 0));
  const moves = kind === "source" || kind === "sink";
  const behind = [lag > 0 && formatSeconds(lag), pending > 0 ? plural(pending, "row") : bytes > 0 && `${compact.format(bytes)}B`].filter(Boolean);
  return [
    rate !== undefined && { text: `${formatRate(rate)}/s` },
    moves && { text: `${compact.format(total)} ${kind === "sink" ? "sent" : "stored"}` },
    !moves && status.idle_seconds && { text: `${plural(total, "row")} changed ${ago(Number(status.idle_seconds))}` },
    (moves || lag > 0) && { text: behind.length ? `lag ${behind.join(", ")}` : "no lag", tone: isLate(stage) ? "pipelines-late" : "" },
    rejected > 0 && { text: `${compact.format(rejected)} rejected`, tone: "pipelines-late" },
  ].flatMap((figure) => figure || []);
}
