// The editor's state. The text is all that is kept, and the rest is what the engine makes of it.

import { EditorView, type ViewUpdate } from "@codemirror/view";
import { Stopped, wordsOf } from "../engine/client";
import { editor, judge } from "../engine/editor";
import type { Caret, Edit, Judgement, Progress, Reading } from "../engine/types";
import * as store from "../storage/store";
import type { Job } from "../ui/Busy";
import { Observable } from "../ui/observable";
import { toBase64 } from "./bytes";
import { codeView, replaceText, underline } from "./code";
import starter from "./starter.pz?raw";

/** The verdict as far as it has come. */
export type Finding = { judgement?: Judgement; isSettled: boolean; problem?: string };

const TYPING_MILLISECONDS = 150;
/** A reading that has taken this long is given up when the text changes again. */
const PATIENCE_MILLISECONDS = 1000;

export function storedDraft(): string {
  const text = store.read("draft");
  return typeof text === "string" ? text : starter;
}

export class Workbench {
  readonly reading = new Observable<Reading | undefined>(undefined);
  /** The last puzzle that could be read, which stays on the board while the text has a fault. */
  readonly shown = new Observable<Reading["puzzle"]>(null);
  readonly finding = new Observable<Finding>({ isSettled: true });
  readonly job = new Observable<Job | undefined>(undefined);
  /** Why the last thing asked for was not done. */
  readonly remark = new Observable("");
  readonly view = codeView(
    storedDraft(),
    EditorView.updateListener.of((update) => this.onUpdate(update)),
    EditorView.domEventHandlers({ paste: (event) => this.onPaste(event) }),
  );

  private timer = 0;
  private readingSince: number | undefined;
  /** The puzzle that the finding is about. */
  private judged: string | undefined;
  /** Each change waits for the last, since it starts from that one's text. */
  private changes: Promise<unknown> = Promise.resolve();
  private readonly unwatch = store.watch(
    (key) => key === "draft" && replaceText(this.view, storedDraft()),
  );

  constructor() {
    void this.read();
  }

  get caret(): Caret {
    const { doc, selection } = this.view.state;
    return { text: doc.toString(), line: doc.lineAt(selection.main.head).number };
  }

  close(): void {
    clearTimeout(this.timer);
    this.unwatch();
    this.view.destroy();
    this.judged = undefined;
    editor.stop();
    judge.stop();
  }

  /** Says whether the edit was made. */
  edit(edit: Edit): Promise<boolean> {
    return this.change("Editing", (caret) => editor.ask("edit", [caret, edit]));
  }

  /** Opens a file in any format in place of the text. */
  open(content: Blob): Promise<boolean> {
    return this.change("Opening", async () => editor.ask("import", await toBase64(content)));
  }

  /** Puts a text that the engine makes in place of this one, and says whether it made one. */
  change(task: string, make: (caret: Caret) => Promise<string>): Promise<boolean> {
    const changed = this.changes.then(async () => {
      const before = this.caret;
      const text = await this.run(task, () => make(before));
      if (text === undefined) return false;
      if (this.caret.text !== before.text) {
        this.remark.value = "The text was changed meanwhile, so it stays as you typed it.";
        return false;
      }
      replaceText(this.view, text);
      clearTimeout(this.timer);
      await this.read();
      return true;
    });
    this.changes = changed;
    return changed;
  }

  /** Does a job that can be stopped. If it fails, the remark says why. */
  async run<Value>(task: string, work: () => Promise<Value>): Promise<Value | undefined> {
    [this.job.value, this.remark.value] = [{ task }, ""];
    try {
      return await work();
    } catch (error) {
      this.remark.value = wordsOf(error);
      return undefined;
    } finally {
      this.job.value = undefined;
    }
  }

  onProgress = (progress: Progress): void => {
    this.job.value = progress;
  };

  private onUpdate({ docChanged, selectionSet, state }: ViewUpdate): void {
    if (docChanged) {
      store.write("draft", state.doc.toString());
      this.remark.value = "";
    }
    if (!docChanged && !(selectionSet && (this.reading.value?.count ?? 0) > 1)) return;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.read(), TYPING_MILLISECONDS);
  }

  /** A paste over the whole text may be in any format. If it is in none, it stays as it came. */
  private onPaste(event: ClipboardEvent): boolean {
    const { doc, selection } = this.view.state;
    const pasted = event.clipboardData?.getData("text/plain");
    const rest = doc.sliceString(0, selection.main.from) + doc.sliceString(selection.main.to);
    if (!pasted || rest.trim()) return false;
    replaceText(this.view, pasted);
    void this.open(new Blob([pasted]));
    return true;
  }

  private async read(): Promise<void> {
    const [{ doc }, since] = [this.view.state, performance.now()];
    if (
      since - (this.readingSince ?? since) > PATIENCE_MILLISECONDS &&
      this.reading.value &&
      !this.job.value
    ) {
      editor.stop();
    }
    this.readingSince = since;
    try {
      const reading = await editor.ask("read", this.caret);
      if (doc !== this.view.state.doc) return;
      this.reading.value = reading;
      this.shown.value = reading.puzzle ?? this.shown.value;
      underline(this.view, reading.faults);
      void this.judge(reading.puzzle?.picture ? reading.puzzle.key : undefined);
    } catch (error) {
      if (doc === this.view.state.doc) this.remark.value = wordsOf(error);
    } finally {
      if (this.readingSince === since) this.readingSince = undefined;
    }
  }

  /** The count of solutions comes at once, and the analysis after it. */
  private async judge(key: string | undefined): Promise<void> {
    if (key === this.judged) return;
    this.judged = key;
    if (judge.isBusy) judge.stop();
    this.finding.value = { isSettled: key === undefined };
    if (key === undefined) return;
    const { caret } = this;
    try {
      for (const inFull of [false, true]) {
        const judgement = await judge.ask("judge", [caret, inFull]);
        if (key !== this.judged) return;
        const known = judgement ?? this.finding.value.judgement;
        this.finding.value = { judgement: known, isSettled: inFull };
      }
    } catch (error) {
      const problem = error instanceof Stopped ? "The analysis was stopped." : wordsOf(error);
      if (key === this.judged)
        this.finding.value = { ...this.finding.value, isSettled: true, problem };
    }
  }
}
