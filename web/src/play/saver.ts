// Keeps one game in storage, and hears when another tab plays on in it.

import type { Saved, View } from "../engine/types";
import { freshId, gameKey, readGame, removeSpareGames, writeGame } from "../storage/games";
import * as store from "../storage/store";

/** The details of a game, less those that only a command line needs. */
export function captionOf(view: View): string {
  return view.details.filter((detail) => !detail.startsWith("seed ")).join(" · ");
}

/** The clock is written into the text, and is no move. */
function isSameGame(a: Saved, b: Saved | undefined): boolean {
  const timeless = (text = ""): string => text.replace(/^elapsed \d+\n/m, "");
  return timeless(a.text) === timeless(b?.text);
}

export class Saver {
  /** The game as this tab last saw it. */
  latest: Saved | undefined;
  private readonly unwatch: () => void;

  constructor(
    public id: string,
    onPlayedElsewhere: () => void,
  ) {
    this.latest = readGame(id);
    this.unwatch = store.watch((key) => {
      const stored = key === gameKey(this.id) ? readGame(this.id) : undefined;
      if (!stored || isSameGame(stored, this.latest)) return;
      this.latest = stored;
      onPlayedElsewhere();
    });
    removeSpareGames();
  }

  close(): void {
    this.unwatch();
  }

  /** The last game stays where it is. */
  beginAnother(): void {
    this.id = freshId();
  }

  save(saved: Saved, view: View): void {
    this.latest = saved;
    const state =
      view.status !== "playing" ? "over" : view.can.undo || view.can.redo ? "begun" : "fresh";
    writeGame(this.id, {
      ...saved,
      kind: view.kind,
      caption: captionOf(view),
      state,
      played: Date.now(),
    });
  }

  /** Writes the clock alone. It needs no worker, so it can be done as the page closes. */
  saveClock(milliseconds: number): void {
    const [stored, seconds] = [readGame(this.id), Math.ceil(milliseconds / 1000)];
    if (!this.latest || seconds <= this.latest.seconds) return;
    this.latest = { ...this.latest, seconds };
    if (stored && seconds > stored.seconds) writeGame(this.id, { ...stored, seconds });
  }
}
