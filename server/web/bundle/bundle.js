// Bundles the parts of each library that the portal uses, and gathers their licences. Run by `make portal-vendor`.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const libraries = ["preact", "codemirror", "echarts", "dagre"];
const outdir = "../portal/assets/vendor";

const { metafile } = await build({
  entryPoints: libraries.map((name) => `${name}.js`),
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  legalComments: "none",
  banner: { js: "// Written by `make portal-vendor`. The licences are in LICENSES.txt." },
});

for (const name of libraries) {
  writeFileSync(`${outdir}/${name}.d.ts`, `export * from "../../../bundle/${name}.js";\n`);
}

const packages = new Set(Object.keys(metafile.inputs).flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const notices = [...packages].sort().map((directory) => {
  const { name, version } = JSON.parse(readFileSync(`${directory}/package.json`, "utf8"));
  const files = readdirSync(directory, { recursive: true }).filter((file) => /^(licenses\/)?(LICENSE|NOTICE)/.test(file));
  return [`==== ${name} ${version} ====`, ...files.sort().map((file) => readFileSync(`${directory}/${file}`, "utf8"))].join("\n\n");
});
writeFileSync(`${outdir}/LICENSES.txt`, notices.join("\n\n"));
