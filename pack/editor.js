// What vendor/editor.js exports: CodeMirror 6, with Python.
export { indentWithTab } from "@codemirror/commands";
export { python } from "@codemirror/lang-python";
export { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
export { lintGutter, setDiagnostics } from "@codemirror/lint";
export { EditorState, Transaction } from "@codemirror/state";
export { Decoration, EditorView, keymap } from "@codemirror/view";
export { classHighlighter, tags } from "@lezer/highlight";
export { basicSetup } from "codemirror";
