// The page's side of a session: it sends inputs, carries out effects, and keeps the latest frame.

import { Stopped, wordsOf } from "../engine/client";
import { fetchFastBuild, player, takeUpFastBuild } from "../engine/player";
import type {
  Effect,
  Frame,
  Input,
  Introduction,
  Origin,
  Picture,
  Progress,
  View,
} from "../engine/types";
import { addRecord } from "../storage/records";
import type { Job } from "../ui/Busy";
import { download } from "../ui/download";
import { Observable } from "../ui/observable";
import { beginsLine } from "./keys";
import { Saver } from "./saver";

export type Game = { id: string; view: View; picture: Picture; introduction: Introduction };

export class Sitting {
  readonly game = new Observable<Game | undefined>(undefined);
  /** What the worker is doing, for as long as it does it. */
  readonly job = new Observable<Job | undefined>(undefined);
  /** Why there is no game. */
  readonly failure = new Observable("");
  /** What the page has to say in place of the session, until the next input. */
  readonly remark = new Observable("");

  private readonly saver: Saver;
  /** Inputs wait here while the worker is busy, and then go together. */
  private inputs: Input[] = [];
  /** Whether the inputs that have no answer yet leave a line being typed, if they decide that. */
  private isTypingAhead: boolean | undefined;
  private needsOpening = true;
  private isClosed = false;
  /** When the session was last told the time. It is not told of time that the page is hidden for. */
  private toldAt: number | undefined;
  private timer = 0;

  /** The game that is stored under `id` goes on. If there is none, it begins from `origin`. */
  constructor(
    id: string,
    private readonly origin: Origin | undefined,
  ) {
    this.saver = new Saver(id, () => {
      this.needsOpening = true;
      void this.run();
    });
    document.addEventListener("visibilitychange", this.onVisibilityChange);
    addEventListener("pagehide", this.saveClock);
    if (player.isBusy) player.stop();
    void this.run();
  }

  /** The game as a `.pz` file, with its moves. */
  get text(): string {
    return this.saver.latest?.text ?? "";
  }

  /** Letters then belong to the line, and are not shortcuts. */
  get isTyping(): boolean {
    return this.isTypingAhead ?? Boolean(this.game.value?.view.typed);
  }

  send = (...inputs: Input[]): void => {
    if (this.remark.value) this.remark.value = "";
    for (const input of inputs) this.isTypingAhead = beginsLine(input) ?? this.isTypingAhead;
    this.inputs.push(...inputs);
    void this.run();
  };

  /** Ends the worker. The game then goes on from its last move. */
  stop = (): void => player.stop();

  download = (): void => download(`${this.game.value?.view.kind ?? "puzzle"}.pz`, this.text);

  close(): void {
    this.saveClock();
    this.isClosed = true;
    this.saver.close();
    clearTimeout(this.timer);
    document.removeEventListener("visibilitychange", this.onVisibilityChange);
    removeEventListener("pagehide", this.saveClock);
    if (this.job.value) player.stop();
  }

  private saveClock = (): void => {
    const view = this.game.value?.view;
    if (view?.is_clock_running) this.saver.saveClock(view.milliseconds + this.untold());
  };

  private onVisibilityChange = (): void => {
    if (document.hidden) this.saveClock();
    this.send(...this.tick());
  };

  private untold(): number {
    return this.toldAt === undefined ? 0 : Math.floor(performance.now() - this.toldAt);
  }

  private tick(): Input[] {
    const tick = this.untold();
    this.toldAt = document.hidden ? undefined : (this.toldAt ?? performance.now()) + tick;
    return [{ tick }];
  }

  private async run(): Promise<void> {
    if (this.job.value || this.isClosed || this.failure.value) return;
    clearTimeout(this.timer);
    while (!this.isClosed && (this.needsOpening || this.inputs.length > 0)) {
      const isOpening = this.needsOpening;
      try {
        await this.finish(await (isOpening ? this.open() : this.sendInputs()));
      } catch (error) {
        this.inputs = [];
        this.needsOpening = error instanceof Stopped && !isOpening;
        (this.needsOpening ? this.remark : this.failure).value = wordsOf(error);
      }
    }
    this.isTypingAhead = undefined;
    this.job.value = undefined;
    const wait = this.game.value?.view.next_tick ?? null;
    if (wait === null || document.hidden || this.isClosed) return;
    this.timer = window.setTimeout(
      () => {
        this.inputs.push(...this.tick());
        void this.run();
      },
      wait + 2 - this.untold(),
    );
  }

  private async open(): Promise<Frame> {
    const { latest } = this.saver;
    const origin = latest ? { saved: latest } : this.origin;
    this.needsOpening = false;
    if (!origin)
      throw new Error("It is not saved in this browser. To send someone a puzzle, use Share.");
    this.job.value = { task: "new" in origin || "daily" in origin ? "Generating" : "Opening" };
    const fresh_seed = Math.floor(Math.random() * 2 ** 32);
    takeUpFastBuild();
    const frame = await player.ask("open", { origin, fresh_seed }, this.onProgress);
    fetchFastBuild();
    this.restartClock();
    // Opening a game changes nothing, and writing it could undo a move just made in another tab.
    return latest ? { ...frame, saved: null } : frame;
  }

  private sendInputs(): Promise<Frame> {
    this.job.value = { task: "Working" };
    return player.ask("inputs", [...this.tick(), ...this.inputs.splice(0)]);
  }

  /** Shows a frame, and does the slow work that it leaves. The clock stands still for that. */
  private async finish(first: Frame): Promise<void> {
    for (let frame = first; !this.isClosed; ) {
      this.show(frame);
      if (!frame.task) return;
      this.saveClock();
      this.job.value = { task: frame.task };
      this.toldAt = undefined;
      frame = await player.ask("work", null, this.onProgress);
      this.restartClock();
    }
  }

  private restartClock(): void {
    this.toldAt = document.hidden ? undefined : performance.now();
  }

  private onProgress = (progress: Progress): void => {
    this.job.value = progress;
  };

  private show({ view, effects, saved, ...frame }: Frame): void {
    if (effects.includes("new_game")) this.saver.beginAnother();
    const last = this.game.value;
    const picture = frame.picture ?? last?.picture;
    const introduction = frame.introduction ?? last?.introduction;
    if (saved) this.saver.save(saved, view);
    for (const effect of effects) this.carryOut(effect);
    if (picture && introduction)
      this.game.value = { id: this.saver.id, view, picture, introduction };
  }

  private carryOut(effect: Effect): void {
    if (effect === "quit" || effect === "choose_game") location.hash = "#/";
    if (typeof effect !== "object") return;
    if ("finished" in effect) addRecord(this.saver.id, effect.finished);
    if ("save" in effect) this.download();
  }
}
