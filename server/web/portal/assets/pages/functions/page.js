// A form for each table function, made from what bourse.functions declares.
import { useLoad } from "../../lib/hooks.js";
import { href, navigate } from "../../lib/route.js";
import { Empty, Failure, Loading } from "../../lib/states.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { loadDeclarations } from "./declarations.js";
import { Form } from "./form.js";

const FIRST = "mc_option_price";

/** @param {{path: string[]}} props */
export default function Functions({ path }) {
  const { value: declarations, error, reload } = useLoad(loadDeclarations, []);
  const [search, setSearch] = useState("");
  const wanted = path[0] || FIRST;
  useEffect(() => void document.querySelector(".functions-list [aria-current=true]")?.scrollIntoView({ block: "nearest" }), [declarations]);
  if (!declarations) return error ? html`<${Failure} error=${error} retry=${reload} />` : html`<${Loading} />`;

  const words = search.toLowerCase().split(/\s+/);
  const found = declarations.filter(({ name, topic, description, synonyms }) =>
    words.every((word) => `${name} ${topic} ${description} ${synonyms}`.toLowerCase().includes(word)));
  const current = declarations.find(({ name }) => name === wanted);
  return html`
    <div class="split">
      <aside class="sidebar">
        <input type="search" aria-label="Search functions" placeholder="Search functions" value=${search}
          onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setSearch(event.currentTarget.value)}
          onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && found.length && navigate("functions", found[0].name)} />
        <nav class="list functions-list" aria-label="Functions">
          ${[...Map.groupBy(found, ({ topic }) => topic)].map(([topic, group]) => html`
            <h3>${topic}</h3>
            ${group.map(({ name, description }) => html`<a href=${href("functions", name)} title=${description} aria-current=${name === wanted}>${name}</a>`)}`)}
          ${!found.length && html`<div class="empty">No function matches.</div>`}
        </nav>
      </aside>
      ${current
        ? html`<${Form} key=${current.name} declaration=${current} />`
        : html`<${Empty} title="There is no table function named ${wanted}">Choose one from the list.<//>`}
    </div>`;
}
