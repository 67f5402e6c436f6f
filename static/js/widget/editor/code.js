// CodeMirror, showing one text at a time. Each file keeps its cursor and its history.
import { indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { difference } from "./difference.js";
import { keyRow } from "./key-row.js";
import { followKeyboard } from "./keyboard.js";

/**
 * @typedef {import("@codemirror/state").Extension} Extension
 * @typedef {{type: (text: string) => void, run: () => void, undo: () => boolean}} Handlers
 *   `undo` returns whether it has dealt with the key
 */

followKeyboard();

export class Code {
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  /** The file being edited; empty while a text is only being read. */
  #path = "";
  #say;
  #view;
  #handlers;
  #language;

  /**
   * @param {HTMLElement} parent
   * @param {import("../../shared/words.js").Say} say
   * @param {Handlers} handlers
   * @param {boolean} [suggests] whether to offer names as they are typed
   */
  constructor(parent, say, handlers, suggests = true) {
    this.#language = suggests ? python() : pythonLanguage;
    this.#say = say;
    this.#view = new EditorView({ parent });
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
    this.#view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }

  /**
   * Shows a text that cannot be changed, and marks the lines that `other` does not have.
   * @param {string} text
   * @param {string} other
   */
  read(text, other) {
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

  destroy() {
    this.#view.destroy();
  }

  /** @param {import("../../python/python.js").Failure} [failure] */
  mark(failure) {
    const line = this.#lineOf(failure);
    const [severity, message] = [/** @type {const} */ ("error"), failure?.message ?? ""];
    const marks = line ? [{ from: line.from, to: line.to, severity, message }] : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** @param {{x: number, y: number}} [point] on the screen, for the cursor */
  focus(point) {
    const anchor = point ? this.#view.posAtCoords(point, false) : this.#view.state.doc.length;
    this.#view.dispatch({ selection: { anchor } });
    this.#view.focus();
  }

  /** @param {import("../../python/python.js").Failure} failure */
  goTo(failure) {
    const line = this.#lineOf(failure);
    if (line) this.#view.dispatch({ selection: { anchor: line.to }, scrollIntoView: true });
  }

  /** @param {import("../../python/python.js").Failure} [failure] */
  #lineOf(failure) {
    const { doc } = this.#view.state;
    if (!failure?.line || failure.file !== this.#path) return null;
    return doc.line(Math.min(failure.line, doc.lines));
  }

  /**
   * @param {string} path
   * @param {EditorState} state
   */
  #switchTo(path, state) {
    if (this.#path) this.#states.set(this.#path, this.#view.state);
    this.#path = path;
    this.#view.setState(state);
  }

  /** @param {string} text */
  #editable(text) {
    const { type, run, undo } = this.#handlers;
    const runKey = () => {
      run();
      return true;
    };
    return this.#create(text, [
      keymap.of([{ key: "Mod-Enter", run: runKey }, { key: "Mod-z", run: undo }, indentWithTab]),
      EditorView.domEventHandlers({ beforeinput: insertLines }),
      matchMedia("(pointer: coarse)").matches ? keyRow(this.#say) : [],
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
    const extensions = [
      ...first,
      basicSetup,
      this.#language,
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": this.#say("Python source"), tabindex: "0" }),
    ];
    return EditorState.create({ doc: text, extensions });
  }
}

/**
 * Dictation and some keyboards' paste send several lines as one input. Left to the browser, they
 * change a page that holds only the lines in view, from which CodeMirror reads back the wrong text.
 * @param {InputEvent} event
 * @param {EditorView} view
 */
function insertLines(event, view) {
  const isLines = event.cancelable && /[\r\n]/.test(event.data ?? "");
  const range = isLines && (event.getTargetRanges()[0] ?? getSelection()?.getRangeAt(0));
  if (!range) return false;
  const from = view.posAtDOM(range.startContainer, range.startOffset);
  const to = view.posAtDOM(range.endContainer, range.endOffset);
  const insert = view.state.toText(event.data ?? "");
  const [changes, selection] = [{ from, to, insert }, { anchor: from + insert.length }];
  view.dispatch({ changes, selection, scrollIntoView: true, userEvent: "input.paste" });
  return true;
}
