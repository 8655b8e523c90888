// How each game ended, from which the engine works out the statistics.

import { player } from "../engine/player";
import type { GameRecord, Outcome, Statistics } from "../engine/types";
import { today } from "../ui/words";
import * as store from "./store";

const FIELDS = {
  day: "string",
  kind: "string",
  class: "string null",
  won: "boolean",
  assisted: "boolean",
  milliseconds: "number",
  daily: "string null",
};

/** A game counts once, however often it is taken back and finished again, and in whichever tab. */
export function addRecord(id: string, outcome: Outcome): void {
  const record: GameRecord = { day: today(), ...outcome };
  if (store.read(`records/${id}`) === undefined) store.write(`records/${id}`, record);
}

export function statistics(): Promise<Statistics> {
  const stored = store.namesIn("records").map((id) => store.read(`records/${id}`));
  const records = stored.filter((record) => store.hasFields<GameRecord>(record, FIELDS));
  return player.ask("statistics", { records, today: today() });
}
