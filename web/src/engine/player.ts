// The player comes in two builds. A first visit starts on the small one, and the fast one follows.

import fast from "../../wasm/out/player.wasm?url";
import small from "../../wasm/out/starter.wasm?url";
import { Client, compile } from "./client";
import type { PlayerReply, PlayerRequest } from "./types";

/** The first moves of the first game should not have to share the processor. */
const QUIET_MILLISECONDS = 3000;

/** A saved page has only the small build. */
let wantsFast = fast !== "";
let fetched: WebAssembly.Module | undefined;

async function load(): Promise<WebAssembly.Module> {
  const isKept = wantsFast && (await globalThis.caches?.match(fast).catch(() => undefined));
  if (isKept) wantsFast = false;
  return compile(isKept ? fast : small);
}

/** The worker that holds the game in play. */
export const player = new Client<PlayerRequest, PlayerReply>(load);

/** Fetches the fast build in the background. If that fails, the small one goes on serving. */
export function fetchFastBuild(): void {
  if (!wantsFast) return;
  wantsFast = false;
  setTimeout(async () => {
    fetched = await compile(fast).catch(() => undefined);
  }, QUIET_MILLISECONDS);
}

/** For a moment when the worker holds no game that is needed. */
export function takeUpFastBuild(): void {
  if (!fetched || player.isBusy) return;
  player.switchTo(fetched);
  fetched = undefined;
}
