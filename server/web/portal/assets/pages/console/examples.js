import { quoteName } from "../../lib/sql.js";
import { Empty } from "../../lib/states.js";
import { html } from "../../vendor/preact.js";

/** @import { Table } from "./catalog.js" */

const ANYWHERE = [
  {
    title: "Price an Asian option by Monte Carlo",
    sql: `SELECT price, std_error
FROM mc_option_price(spot => 100, strike => 100, maturity => 1, rate => 0.05, volatility => 0.2,
  style => 'asian', steps => 36, paths => 1000000)`,
  },
  { title: "List the functions that MySQL lacks", sql: "SELECT name, kind, description FROM bourse.functions" },
];

/**
 * Queries to begin with, some of them about the user's own tables.
 * @param {{tables: Table[], onChoose: (sql: string) => void}} props
 */
export function Examples({ tables, onChoose }) {
  const nameOf = (/** @type {Table} */ table) => quoteName(table.database, table.name);
  const shown = (/** @type {Table["kind"]} */ kind) => tables.filter((table) => table.kind === kind).slice(0, 1);
  const examples = [
    ...shown("live").map((table) => ({ title: `Read the live view ${table.name}`, sql: `SELECT * FROM ${nameOf(table)} LIMIT 1000` })),
    ...shown("table").map((table) => ({ title: `Profile the columns of ${table.name}`, sql: `SELECT * FROM profile(TABLE ${nameOf(table)})` })),
    ...ANYWHERE,
  ];
  return html`
    <${Empty} title="Run a statement, or try one of these">
      <div class="list console-examples">
        ${examples.map(({ title, sql }) => html`<button onClick=${() => onChoose(sql)}><span>${title}</span><code class="muted">${sql}</code></button>`)}
      </div>
    <//>`;
}
