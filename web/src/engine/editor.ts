import address from "../../wasm/out/editor.wasm?url";
import { Client, compile } from "./client";
import type { EditorReply, EditorRequest } from "./types";

/** The worker for setting, other formats and printing. Stopping it leaves a game alone. */
export const editor = new Client<EditorRequest, EditorReply>(() => compile(address));

/** A second one for verdicts, so that a long search never holds up an edit. */
export const judge = new Client<EditorRequest, EditorReply>(() => compile(address));
