// What each key sends. A session has most of the terminal's keys, and a page adds the usual ones.

import type { Direction, Input, Key, Mode, View } from "../engine/types";

const ARROWS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
const PAGES: Record<string, Direction> = {
  PageUp: "up",
  PageDown: "down",
  Home: "left",
  End: "right",
};
const NAMED: Record<string, Key> = {
  Enter: "enter",
  Backspace: "backspace",
  Delete: "delete",
  Escape: "escape",
};

/** The keys that every game has, for the help. */
export const COMMON_KEYS: [string, string][] = [
  ["H", "a hint: where to look, then why, then the move"],
  ["Z, Y", "undo, redo; Ctrl-Z and Ctrl-Y too"],
  ["K, P", "check, pause"],
  ["?", "this help"],
];

export const PENCIL_KEYS: [string, string][] = [
  ["Shift or Alt and a digit", "a corner mark, or a centre mark"],
  ["Ctrl and a click", "add a cell to the selection"],
];

export function valuesOf({ choices }: View): string[] {
  if ("menu" in choices) return [];
  return "values" in choices ? choices.values : choices.pencil_marks;
}

/** True for an input that begins a typed line, false for one that ends it. */
export function beginsLine(input: Input): boolean | undefined {
  if (typeof input !== "object" || !("key" in input)) return undefined;
  const { key } = input;
  if (key === "enter" || key === "escape") return false;
  return (typeof key === "object" && "char" in key && key.char === ":") || undefined;
}

/** Nothing for a key that is the browser's. */
export function inputsFor(event: KeyboardEvent, view: View, isTyping: boolean): Input[] {
  const { key, shiftKey } = event;
  const letter = key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (letter === "z") return [shiftKey ? "redo" : "undo"];
    return letter === "y" ? ["redo"] : [];
  }
  const pencilled = isTyping ? [] : pencilMark(event, view);
  if (pencilled.length > 0 || event.altKey) return pencilled;
  const [arrow, page, named] = [ARROWS[key], PAGES[key], NAMED[key]];
  if (arrow) return [{ key: shiftKey ? { shift_arrow: arrow } : { arrow } }];
  if (page) return [{ key: { page } }];
  if (named) return [{ key: named }];
  if ([...key].length !== 1) return [];
  if (isTyping || /[\d :=!-]/.test(key) || (!view.cursor && "udlr".includes(key))) {
    return [{ key: { char: key } }];
  }
  const choice = valuesOf(view).findIndex((value) => value.toLowerCase() === letter);
  if (choice >= 0) return [{ choice }];
  const shortcuts: Record<string, Input> = {
    h: "hint",
    z: "undo",
    y: "redo",
    k: "check",
    m: { key: "tab" },
    p: { pause: !view.is_paused },
  };
  const shortcut = shortcuts[letter];
  return shortcut ? [shortcut] : [];
}

/** A digit that is written in another mode for as long as Shift or Alt is held. */
function pencilMark({ code, key, shiftKey, altKey }: KeyboardEvent, view: View): Input[] {
  const mode: Mode = altKey ? "centre" : "corner";
  const choice = valuesOf(view).indexOf(/^Digit(\d)$/.exec(code)?.[1] ?? "");
  // On some keyboards it takes Shift to type a digit at all.
  const isHeld = altKey || (shiftKey && !/\d/.test(key));
  const hasMode = view.modes.some((it) => it.mode === mode);
  return isHeld && hasMode && choice >= 0 ? [{ mode }, { choice }, { mode: view.mode }] : [];
}
