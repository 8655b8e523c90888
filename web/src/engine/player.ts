import address from "../../wasm/out/player.wasm?url";
import { Client } from "./client";
import type { PlayerReply, PlayerRequest } from "./types";

/** The worker that holds the game in play. */
export const player = new Client<PlayerRequest, PlayerReply>(address);
