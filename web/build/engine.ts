// The player's module under node, for the build and the tests.

import { readFile } from "node:fs/promises";
import { type Answer, instantiate } from "../src/engine/module.ts";
import type { PlayerReply, PlayerRequest } from "../src/engine/types.ts";

export const PLAYER = new URL("../wasm/out/player.wasm", import.meta.url);
export const STARTER = new URL("../wasm/out/starter.wasm", import.meta.url);

export type Ask = <Name extends PlayerRequest["name"]>(
  name: Name,
  value: Extract<PlayerRequest, { name: Name }>["value"],
) => Extract<PlayerReply, { name: Name }>["value"];

export async function startPlayer(): Promise<Ask> {
  const respond = await instantiate(await WebAssembly.compile(await readFile(PLAYER)));
  return (name, value) => {
    const answer: Answer<PlayerReply> = JSON.parse(respond(JSON.stringify({ name, value })));
    if ("Err" in answer) throw new Error(answer.Err.message);
    return answer.Ok.value as never;
  };
}
