// Reads a file from the user's machine, shows what is in it, and loads it into their private database.
import { ApiError, account } from "../../lib/api.js";
import { plural } from "../../lib/format.js";
import { useLoad } from "../../lib/hooks.js";
import { Failure, ProgressBar } from "../../lib/states.js";
import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { LoadForm, Loaded } from "./loading.js";
import { OptionFields, Remedies, loadOptions, remediesIn } from "./options.js";
import { Profile, Rejects, Rows } from "./preview.js";
import { forget, load, reread, send } from "./spool.js";

/** @import { Progress } from "../../lib/api.js" */
/** @import { Counts, Options } from "./spool.js" */

/** @param {{onFile: (file?: File) => void}} props */
const Chooser = ({ onFile }) => html`
  <label class="upload-chooser">
    Choose a file
    <input type="file" onChange=${(/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
      onFile(input.files?.[0]);
      input.value = ""; // The same file can then be chosen again, once it is corrected.
    }} />
  </label>`;

/** @param {{file: File, onFile: (file?: File) => void}} props */
function Inspection({ file, onFile }) {
  const known = useLoad(loadOptions, []).value ?? [];
  const [options, setOptions] = useState(/** @type {Options} */ ({}));
  const [progress, setProgress] = useState(/** @type {Progress | null} */ (null));
  const [loaded, setLoaded] = useState(/** @type {Counts | null} */ (null));
  const id = useRef(/** @type {string | undefined} */ (undefined));
  useEffect(() => () => forget(id.current), []);

  const { value: reading, loading, reload } = useLoad(async (signal) => {
    setProgress(null);
    setLoaded(null);
    const again = id.current ? await reread(id.current, options, signal) : undefined;
    const read = again?.id ? again : await send(file, options, signal, setProgress);
    if (!signal.aborted) id.current = read.id;
    return read;
  }, [options]);

  /** @param {Options} target */
  async function loadInto(target) {
    const counts = await load(id.current ?? "", { ...options, ...target }).catch((error) => {
      if (error.status === 404) reload(); // The server's copy has expired, so send another for the next try.
      throw error;
    });
    setLoaded(counts);
    id.current = undefined;
  }
  /** @type {(name: string, value: string) => void} */
  const setOption = (name, value) => setOptions((last) => ({ ...last, [name]: value }));
  const { preview, error } = reading ?? {};
  const remedies = remediesIn(error?.message ?? preview?.rejects[0]?.reason ?? "", known);
  return html`
    <aside class="sidebar">
      <${Chooser} onFile=${onFile} />
      <${OptionFields} known=${known} options=${options} remedies=${remedies} onChange=${setOption} />
    </aside>
    <div class="page">
      <div class="toolbar">
        <h1>${file.name}</h1><span class="muted">${plural(file.size, "byte")}</span>
        <span class="spacer" />
        ${loading && html`<${ProgressBar} progress=${progress} /><button onClick=${() => onFile()}>Cancel</button>`}
      </div>
      ${error && html`<${Failure} error=${error} retry=${error instanceof ApiError && [400, 413].includes(error.status) ? undefined : reload} />`}
      ${preview && (loaded ? html`<${Loaded} counts=${loaded} />` : html`<${LoadForm} preview=${preview} disabled=${loading} onLoad=${loadInto} />`)}
      ${preview && html`<${Rejects} counts=${preview} />`}
      ${!loaded && html`<${Remedies} remedies=${remedies} onPick=${setOption} />`}
      ${preview && html`<${Profile} preview=${preview} /><${Rows} preview=${preview} />`}
    </div>`;
}

export default function Upload() {
  const [chosen, setChosen] = useState(/** @type {{file?: File, serial: number}} */ ({ serial: 0 }));
  const [hovering, setHovering] = useState(false);
  const choose = (/** @type {File | undefined} */ file) => setChosen(({ serial }) => ({ file, serial: serial + 1 }));
  /** @param {DragEvent} event */
  function drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHovering(event.type === "dragover");
    if (event.type === "drop") choose(event.dataTransfer.files[0]);
  }
  return html`
    <div class="split upload ${hovering ? "upload-hovering" : ""}" onDragOver=${drag} onDragLeave=${drag} onDrop=${drag}>
      ${chosen.file
        ? html`<${Inspection} key=${chosen.serial} file=${chosen.file} onFile=${choose} />`
        : html`
          <div class="empty upload-target">
            <h2>Drop a file here</h2>
            <p>CSV, TSV, JSON, Parquet or xlsx. You see its columns, its profile and any rejects before you load it.</p>
            <p>It goes into your private database, <code>${account().private_database}</code>.</p>
            <${Chooser} onFile=${choose} />
          </div>`}
    </div>`;
}
