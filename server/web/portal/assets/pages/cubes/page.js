// The cube explorer, at #/cubes/database/cube/layout.
import { html } from "../../vendor/preact.js";
import { useLoad } from "../../lib/hooks.js";
import { href, useTitle } from "../../lib/route.js";
import { Empty, Failure, Loading } from "../../lib/states.js";
import { describeCube, listCubes } from "./catalog.js";
import { Explorer } from "./explorer.js";

/** @param {{path: string[]}} props */
export default function CubesPage({ path }) {
  const cubes = useLoad(listCubes, []);
  if (!cubes.value) return cubes.error ? html`<${Failure} error=${cubes.error} retry=${cubes.reload} />` : html`<${Loading} />`;
  if (cubes.value.length === 0) {
    return html`
      <${Empty} title="No cubes yet">
        Make one in the console: <code>CREATE CUBE sales FROM invoices DIMENSIONS (customer, product) MEASURES (SUM(amount) AS total)</code>
      <//>`;
  }
  const [database, name] = path.length >= 2 ? path : [cubes.value[0].database_name, cubes.value[0].cube_name];
  const cubeList = html`
    <nav class="list" aria-label="Cubes">
      <h3>Cubes</h3>
      ${cubes.value.map((cube) => html`
        <a href=${href("cubes", cube.database_name, cube.cube_name)} aria-current=${cube.database_name === database && cube.cube_name === name}>
          ${cube.database_name}.${cube.cube_name}
        </a>`)}
    </nav>`;
  return html`<${ChosenCube} key=${href(database, name)} database=${database} name=${name} address=${path[2]} cubeList=${cubeList} />`;
}

/** @param {{database: string, name: string, address?: string, cubeList: import("../../vendor/preact.js").VNode}} props */
function ChosenCube({ database, name, address, cubeList }) {
  useTitle(name);
  const cube = useLoad((signal) => describeCube(database, name, signal), []);
  if (cube.value) return html`<${Explorer} cube=${cube.value} address=${address} cubeList=${cubeList} />`;
  return html`
    <div class="split">
      <aside class="sidebar">${cubeList}</aside>
      <div class="page">${cube.error ? html`<${Failure} error=${cube.error} retry=${cube.reload} />` : html`<${Loading} />`}</div>
    </div>`;
}
