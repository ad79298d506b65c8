// The portal's frame: who is signed in, and which page the address names.
import { connected, query, signedIn } from "./lib/api.js";
import { useLoad } from "./lib/hooks.js";
import { href, route, useTitle } from "./lib/route.js";
import { Empty, Failure, Loading } from "./lib/states.js";
import { Brand, Login, identify, signOut } from "./login.js";
import { html, render, useEffect, useErrorBoundary } from "./vendor/preact.js";

const PAGES = new Map([
  ["dashboards", "Dashboards"],
  ["console", "Console"],
  ["cubes", "Cubes"],
  ["functions", "Functions"],
  ["upload", "Upload"],
  ["pipelines", "Pipelines"],
]);
const RECONNECT_EVERY_MS = 2000;

/** @param {string} name */
async function loadPage(name) {
  const sheet = `/assets/pages/${name}/page.css`;
  const styled = document.querySelector(`link[href="${sheet}"]`) ?? new Promise((resolve) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: sheet, onload: resolve, onerror: resolve }));
  });
  const [module] = await Promise.all([import(`./pages/${name}/page.js`), styled]);
  return /** @type {(props: {path: string[]}) => import("./vendor/preact.js").Children} */ (module.default);
}

/** @param {{name: string, path: string[]}} props */
function Page({ name, path }) {
  const { value: Content, error } = useLoad(() => loadPage(name), []);
  const [crash] = useErrorBoundary();
  useTitle(PAGES.get(name));
  if (error || crash) return html`<${Failure} error=${error ?? crash} retry=${() => location.reload()} />`;
  return Content ? html`<${Content} path=${path} />` : html`<${Loading} />`;
}

const NoSuchPage = () => html`<${Empty} title="There is no such page">Choose one above.<//>`;

/** Opens the dashboards if the user has any to see, and otherwise the console. */
function Home() {
  useLoad(async (signal) => {
    const any = await query("SELECT 1 FROM bourse.dashboards LIMIT 1", { signal }).then(({ rows }) => rows.length > 0, () => false);
    if (!signal.aborted) location.replace(href(any ? "dashboards" : "console"));
  }, []);
  return html`<${Loading} />`;
}

/** @param {{user: string}} props */
function Workspace({ user }) {
  const [name, ...path] = route.use();
  return html`
    <header class="masthead">
      <${Brand} />
      <nav aria-label="Pages">
        ${[...PAGES].map(([page, title]) => html`<a href=${href(page)} aria-current=${page === name ? "page" : undefined}>${title}</a>`)}
      </nav>
      <span class="spacer" />
      <a class="muted" href="/openapi.json" target="_blank">API</a>
      <span>${user}</span>
      <button class="quiet" onClick=${signOut}>Sign out</button>
    </header>
    <main>
      ${PAGES.has(name) ? html`<${Page} key=${name} name=${name} path=${path} />` : html`<${name ? NoSuchPage : Home} />`}
    </main>`;
}

function Portal() {
  const account = signedIn.use();
  const online = connected.use();
  const { error, reload } = useLoad(identify, []);
  useEffect(() => {
    const timer = online ? undefined : setInterval(reload, RECONNECT_EVERY_MS);
    return () => clearInterval(timer);
  }, [online]);
  return html`
    ${!online && html`<div class="offline" role="alert">The connection to the server is lost, so what you see may be out of date. Reconnecting…</div>`}
    ${account && html`<${Workspace} key=${account.user} user=${account.user} />`}
    ${account === null && html`<${Login} />`}
    ${account === undefined && error && html`<${Failure} error=${error} retry=${reload} />`}`;
}

render(html`<${Portal} />`, document.body.appendChild(Object.assign(document.createElement("div"), { id: "portal" })));
