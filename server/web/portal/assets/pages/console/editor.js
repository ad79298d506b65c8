import {
  Compartment, EditorView, acceptCompletion, bracketMatching, classHighlighter, closeCompletion, defaultKeymap, drawSelection, history, historyKeymap,
  keymap, lineNumbers, moveCompletionSelection, placeholder, syntaxHighlighting,
} from "../../vendor/codemirror.js";
import { statementAt } from "./statements.js";

/** @typedef {ReturnType<typeof createEditor>} Editor */

/**
 * @param {HTMLElement} parent
 * @param {string} text
 * @param {{onChange: (text: string) => void, onRun: (sql: string) => void}} handlers
 */
export function createEditor(parent, text, { onChange, onRun }) {
  const support = new Compartment();
  /** @type {EditorView} */
  const view = new EditorView({
    parent,
    doc: text,
    selection: { anchor: text.length },
    extensions: [
      keymap.of([
        { key: "Mod-Enter", run: runCurrent },
        { key: "Ctrl-Enter", run: runCurrent },
        { key: "Shift-Mod-Enter", run: runAll },
        { key: "Tab", run: () => acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view)) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      support.of([]),
      lineNumbers(),
      history(),
      drawSelection(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      placeholder("Write SQL here. Ctrl-Enter runs the statement at the cursor, and Ctrl-Space completes."),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "SQL" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ],
  });

  /** @param {{from: number, to: number} | undefined} range */
  function run(range) {
    closeCompletion(view);
    view.focus();
    const sql = range && view.state.sliceDoc(range.from, range.to).trim();
    if (sql) onRun(sql);
    return true;
  }

  function runCurrent() {
    const { main } = view.state.selection;
    return run(main.empty ? statementAt(view.state.doc.toString(), main.head) : main);
  }

  function runAll() {
    return run({ from: 0, to: view.state.doc.length });
  }

  return {
    runCurrent,
    runAll,
    focus: () => view.focus(),
    destroy: () => view.destroy(),
    /** @param {ReturnType<typeof import("./completion.js").sqlSupport>} extensions */
    setSupport: (extensions) => view.dispatch({ effects: support.reconfigure(extensions) }),
    /** @param {string} name */
    insert(name) {
      const { from } = view.state.selection.main;
      const gap = /[\w`,*]/.test(view.state.sliceDoc(Math.max(0, from - 1), from)) ? " " : "";
      view.dispatch(view.state.replaceSelection(gap + name));
      view.focus();
    },
    /**
     * Adds a statement below what is there, and leaves the cursor in it.
     * @param {string} sql
     */
    append(sql) {
      const written = view.state.doc.toString();
      const last = statementAt(written, written.length);
      const unended = last && written[last.to - 1] !== ";" ? [{ from: last.to, insert: ";" }] : [];
      const insert = `${written.trim() ? "\n\n" : ""}${sql}${sql.endsWith(";") ? "" : ";"}`;
      view.dispatch({ changes: [...unended, { from: written.trimEnd().length, to: written.length, insert }] });
      view.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
      view.focus();
    },
  };
}
