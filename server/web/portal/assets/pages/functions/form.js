import { account } from "../../lib/api.js";
import { openInConsole } from "../../lib/route.js";
import { html, useEffect, useMemo, useState } from "../../vendor/preact.js";
import { blamedArgument } from "./declarations.js";
import { readExample } from "./example.js";
import { Field } from "./field.js";
import { Outcome } from "./outcome.js";
import { usePickers } from "./pickers.js";
import { CONTRACTS } from "./pricing.js";
import { useRun } from "./run.js";
import { statementOf } from "./statement.js";

/** @import { Argument, Declaration, Values } from "./declarations.js" */

/**
 * What each user last put in each form, for when they come back from another page.
 * @type {Map<string, Values>}
 */
const drafts = new Map();

/** @param {{declaration: Declaration}} props */
export function Form({ declaration }) {
  const { name, description, needs, returns, args } = declaration;
  const example = useMemo(() => readExample(declaration), [declaration]);
  const draft = `${name} ${account().user}`;
  const [values, setValues] = useState(drafts.get(draft) ?? example.values);
  useEffect(() => void drafts.set(draft, values), [values]);
  const pickers = usePickers(declaration, example, values);
  const sqlOf = (/** @type {Values} */ given) => statementOf(declaration, example, given);
  const { run, start, cancel } = useRun(declaration, sqlOf);
  const sql = sqlOf(values);
  const blamed = run?.error && run.sql === sql ? blamedArgument(declaration, run.error) : undefined;
  useEffect(() => document.getElementById(`argument-${blamed}`)?.focus(), [run?.error]);

  /**
   * Choosing contracts empties the form, or the terms of the last option would apply to them all.
   * @type {(argument: Argument, value: string) => void}
   */
  const change = (argument, value) => setValues((last) => ({ ...(argument === CONTRACTS && !last[argument.name] ? {} : last), [argument.name]: value }));

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    start(values);
  }
  return html`
    <div class="page">
      <div class="toolbar"><h1>${name}</h1><span class="muted">${description}</span></div>
      <div class="functions-work">
        <form class="panel" aria-label="Arguments" onSubmit=${submit}>
          <header>
            <button class="primary">Run</button>
            <button type="button" disabled=${run?.state !== "running"} onClick=${cancel}>Cancel</button>
            <span class="spacer" />
            <button type="button" class="quiet" onClick=${() => setValues(example.values)}>Example</button>
            <button type="button" class="quiet" onClick=${() => setValues({})}>Clear</button>
          </header>
          <div class="functions-fields">
            ${needs && html`<p class="muted">The example needs ${needs}.</p>`}
            ${!args.length && html`<p class="muted">It takes no arguments.</p>`}
            ${args.map((argument) => html`
              <${Field} key=${argument.name} argument=${argument} value=${values[argument.name]} pickers=${pickers}
                error=${argument.name === blamed ? run?.error?.message.slice(name.length + 2) : undefined}
                onChange=${(/** @type {string} */ value) => change(argument, value)} />`)}
          </div>
        </form>
        <section class="panel">
          <header><h2>SQL</h2><span class="spacer" /><button class="quiet" onClick=${() => openInConsole(sql)}>Open in the console</button></header>
          <pre class="functions-sql">${sql}</pre>
        </section>
        <${Outcome} run=${run} sql=${sql} returns=${returns.replace(/\.$/, "")} />
      </div>
    </div>`;
}
