// CodeMirror, showing one text at a time. Each file keeps its cursor and its history.
import { say } from "../config.js";
import { difference } from "./difference.js";

/**
 * @typedef {typeof import("../../vendor/editor.js")} CodeMirror
 * @typedef {import("@codemirror/state").Extension} Extension
 * @typedef {{type: (text: string) => void, run: () => void, undo: () => boolean}} Handlers
 *   `undo` returns whether it has dealt with the key
 */

export class Code {
  /** @type {Map<string, import("@codemirror/state").EditorState>} */
  #states = new Map();
  /** The file being edited; empty while a text is only being read. */
  #path = "";
  #cm;
  #view;
  #handlers;

  /**
   * @param {CodeMirror} library
   * @param {HTMLElement} parent
   * @param {Handlers} handlers
   */
  constructor(library, parent, handlers) {
    this.#cm = library;
    this.#view = new library.EditorView({ parent });
    this.#handlers = handlers;
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  edit(path, text) {
    if (path !== this.#path) this.#switchTo(path, this.#states.get(path) ?? this.#editable(text));
    const { state } = this.#view;
    const changes = difference(state.doc.toString(), state.toText(text).toString());
    if (changes.from === changes.to && !changes.insert) return;
    this.#view.dispatch({ changes, annotations: this.#cm.Transaction.remote.of(true) });
  }

  /**
   * Shows a text that cannot be changed, and marks the lines that `other` does not have.
   * @param {string} text
   * @param {string} other
   */
  read(text, other) {
    const { Decoration, EditorState, EditorView } = this.#cm;
    const [doc, shared] = [this.#view.state.toText(text), new Set(other.split(/\r?\n/))];
    if (!this.#path && doc.eq(this.#view.state.doc)) return;
    const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
    const marks = lines
      .filter((line) => line.text.trim() && !shared.has(line.text))
      .map((line) => Decoration.line({ class: "differs" }).range(line.from));
    const extensions = [
      EditorState.readOnly.of(true),
      EditorView.decorations.of(Decoration.set(marks)),
    ];
    this.#switchTo("", this.#create(text, extensions));
    const effects = EditorView.scrollIntoView(marks[0]?.from ?? 0, { y: "center" });
    this.#view.dispatch({ effects });
  }

  /** @param {import("../python.js").Failure} [failure] */
  mark(failure) {
    const line = this.#lineOf(failure);
    const [severity, message] = [/** @type {const} */ ("error"), failure?.message ?? ""];
    const marks = line ? [{ from: line.from, to: line.to, severity, message }] : [];
    this.#view.dispatch(this.#cm.setDiagnostics(this.#view.state, marks));
  }

  /** @param {import("../python.js").Failure} failure */
  goTo(failure) {
    const line = this.#lineOf(failure);
    if (line) this.#view.dispatch({ selection: { anchor: line.to }, scrollIntoView: true });
  }

  /** @param {import("../python.js").Failure} [failure] */
  #lineOf(failure) {
    const { doc } = this.#view.state;
    if (!failure?.line || failure.file !== this.#path) return null;
    return doc.line(Math.min(failure.line, doc.lines));
  }

  /**
   * @param {string} path
   * @param {import("@codemirror/state").EditorState} state
   */
  #switchTo(path, state) {
    if (this.#path) this.#states.set(this.#path, this.#view.state);
    this.#path = path;
    this.#view.setState(state);
  }

  /** @param {string} text */
  #editable(text) {
    const { EditorView, Transaction, indentWithTab, keymap } = this.#cm;
    const { type, run, undo } = this.#handlers;
    const runKey = () => {
      run();
      return true;
    };
    return this.#create(text, [
      keymap.of([{ key: "Mod-Enter", run: runKey }, { key: "Mod-z", run: undo }, indentWithTab]),
      EditorView.updateListener.of(({ transactions, state }) => {
        const typed = transactions.some((t) => t.docChanged && !t.annotation(Transaction.remote));
        if (typed) type(state.doc.toString());
      }),
    ]);
  }

  /**
   * @param {string} text
   * @param {Extension[]} first
   */
  #create(text, first) {
    const cm = this.#cm;
    const extensions = [
      ...first,
      cm.basicSetup,
      cm.python(),
      cm.indentUnit.of("    "),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": say("Python source"), tabindex: "0" }),
    ];
    return cm.EditorState.create({ doc: text, extensions });
  }
}
