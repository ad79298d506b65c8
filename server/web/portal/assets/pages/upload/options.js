import { texts } from "../../lib/api.js";
import { html } from "../../vendor/preact.js";

/** @import { Options } from "./spool.js" */
/** @typedef {{name: string, description: string}} Option */

/** @type {Record<string, string[]>} */
const SUGGESTIONS = {
  format: ["csv", "tsv", "json", "jsonl", "parquet", "xlsx"],
  encoding: ["windows-1252", "gbk", "big5", "shift_jis", "euc-kr", "windows-1251", "utf-16"],
  separator: [",", ";", "|", "tab"],
  header: ["true", "false"],
  totals: ["skip", "keep"],
  decimal: [".", ","],
  date_format: ["dmy", "mdy", "ymd", "excel", "unix", "unix_ms", "unix_us"],
};

/**
 * An upload takes the options of read_file().
 * @param {AbortSignal} signal
 */
export const loadOptions = async (signal) => /** @type {Option[]} */ (await texts(
  "SELECT name, description FROM bourse.function_arguments WHERE function_name = 'read_file' AND NOT is_required ORDER BY position", { signal }));

/**
 * The options that a message says to set, each with the values that it offers.
 * @param {string} message
 * @param {Option[]} known
 */
export function remediesIn(message, known) {
  /** @type {Map<string, string[]>} */
  const remedies = new Map();
  /** @type {string[]} */
  let offered = [];
  for (const [word, quoted] of (/.*\bthe options? (.*)/s.exec(message)?.[1] ?? "").matchAll(/'(.*?)'(?!\w)|\w+/g)) {
    if (quoted) offered.push(quoted);
    else if (known.some(({ name }) => name === word)) remedies.set(word, (offered = []));
  }
  return remedies;
}

/** @param {{remedies: Map<string, string[]>, onPick: (name: string, value: string) => void}} props */
export const Remedies = ({ remedies, onPick }) => [...remedies].map(([name, offered]) => {
  const values = offered.length ? offered : (SUGGESTIONS[name] ?? []);
  return values.length > 0 && html`
    <div class="toolbar upload-remedies">
      <span>Read it with <code>${name}</code></span>
      ${values.map((value) => html`<button onClick=${() => onPick(name, value)}>${value}</button>`)}
    </div>`;
});

/** @param {{known: Option[], options: Options, remedies: Map<string, string[]>, onChange: (name: string, value: string) => void}} props */
export const OptionFields = ({ known, options, remedies, onChange }) => html`
  <h3>How to read it</h3>
  ${known.map(({ name, description }) => html`
    <label key=${name} class="upload-option" title=${description}>
      <code>${name}</code>
      <input name=${name} defaultValue=${options[name] ?? ""} key=${options[name]} placeholder="auto" list="option-${name}" autocomplete="off"
        aria-invalid=${remedies.has(name)} onChange=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => onChange(name, event.currentTarget.value)} />
      <datalist id="option-${name}">${[...new Set([...(remedies.get(name) ?? []), ...(SUGGESTIONS[name] ?? [])])].map((value) => html`<option value=${value} />`)}</datalist>
      ${remedies.has(name) && html`<small class="muted">${description}</small>`}
    </label>`)}`;
