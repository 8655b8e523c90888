// The text pane: CodeMirror, with colours for `.pz` and the engine's faults underlined.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Fault } from "../engine/types";

/** Only for colour: the engine alone says what the text means. */
const language = StreamLanguage.define<{ depth: number }>({
  startState: () => ({ depth: 0 }),
  token(stream, state) {
    const startsLine = stream.string.slice(0, stream.pos).trim() === "";
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"(\\.|[^"])*"?/)) return "string";
    if (stream.match(/^([A-Z]+\d+|\d+(x\d+)?)\b/)) return "number";
    if (stream.match(/^(for|in|if|let|and|or|not|some|is|implies|iff|while)\b/)) return "keyword";
    if (stream.match(/^[a-z][\w-]*/i)) return startsLine && state.depth === 0 ? "keyword" : null;
    const sign = stream.next();
    state.depth = Math.max(0, state.depth + Number(sign === "{") - Number(sign === "}"));
    return "punctuation";
  },
  languageData: { commentTokens: { line: "//" } },
});

export function codeView(text: string, ...extensions: Extension[]): EditorView {
  return new EditorView({
    doc: text,
    extensions: [
      lineNumbers(),
      history(),
      bracketMatching(),
      language,
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The puzzle as text", tabindex: "0" }),
      extensions,
    ],
  });
}

/** Changes only the stretch that differs, so that the caret stays where it is. It is one undo. */
export function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === text[start]) start++;
  while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
  view.dispatch({
    changes: { from: start, to: old.length - end, insert: text.slice(start, text.length - end) },
    annotations: isolateHistory.of("full"),
  });
}

/** The engine counts characters, and CodeMirror counts UTF-16 units. */
export function rangeOf(fault: Fault, doc: Text): { from: number; to: number } {
  const line = doc.line(Math.min(fault.line, doc.lines));
  const at = (count: number): number => line.from + [...line.text].slice(0, count).join("").length;
  return { from: at(fault.column - 1), to: at(fault.column - 1 + fault.length) };
}

export function underline(view: EditorView, faults: Fault[]): void {
  const diagnostics = faults.map((fault): Diagnostic => {
    const { message, advice, fix } = fault;
    const apply = (_: EditorView, from: number, to: number): void =>
      view.dispatch({ changes: { from, to, insert: fix ?? "" } });
    return {
      ...rangeOf(fault, view.state.doc),
      severity: "error",
      message: advice ? `${message}\n${advice}` : message,
      actions: fix ? [{ name: `Write ${fix}`, apply }] : [],
    };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
