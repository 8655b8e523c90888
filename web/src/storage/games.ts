// Saved games. Each has a key of its own, so that tabs never write over each other's.

import * as store from "./store";

/** Later releases must read this. See tests/frozen. */
export type StoredGame = {
  /** A `.pz` file, with the moves. */
  text: string;
  class: string | null;
  seconds: number;
  kind: string;
  /** Its size, tier and title. */
  caption: string;
  state: "fresh" | "begun" | "over";
  /** When it was last played, in milliseconds since 1970. */
  played: number;
};

const FIELDS = {
  text: "string",
  class: "string null",
  seconds: "number",
  kind: "string",
  caption: "string",
  state: "string",
  played: "number",
};

/** How many games are kept that have no move, or that are over. Those that are begun all stay. */
const SPARE_GAMES = 20;

export function gameKey(id: string): string {
  return `games/${id}`;
}

export function freshId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}

export function dailyId(date: string): string {
  return `daily-${date}`;
}

export function readGame(id: string): StoredGame | undefined {
  const game = store.read(gameKey(id));
  return store.hasFields<StoredGame>(game, FIELDS) ? game : undefined;
}

export function writeGame(id: string, game: StoredGame): void {
  store.write(gameKey(id), game);
}

export function removeGame(id: string): void {
  store.remove(gameKey(id));
}

/** The latest first. */
export function allGames(): [id: string, game: StoredGame][] {
  const games = store.namesIn("games").flatMap((id): [string, StoredGame][] => {
    const game = readGame(id);
    return game ? [[id, game]] : [];
  });
  return games.sort(([, a], [, b]) => b.played - a.played);
}

export function removeSpareGames(): void {
  const spare = allGames().filter(([, game]) => game.state !== "begun");
  for (const [id] of spare.slice(SPARE_GAMES)) removeGame(id);
}
