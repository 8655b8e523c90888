// A running WebAssembly module of the engine's. The other half of this is wasm/exports.rs.

import type { Progress, Refusal } from "./types";

export type Message = { name: string; value: unknown };
export type Answer<Reply> = { Ok: Reply } | { Err: Refusal };

type Exports = {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  respond(): number;
};

/** Gives the function that takes a request to its answer, both in JSON. */
export async function instantiate(
  module: WebAssembly.Module,
  onProgress: (progress: Progress) => void = () => {},
): Promise<(request: string) => string> {
  // Addresses are unsigned, and the memory is replaced whenever it grows.
  const bytesAt = (address: number, length: number): Uint8Array =>
    new Uint8Array(exports.memory.buffer, address >>> 0, length);
  const decoder = new TextDecoder();
  const host = {
    milliseconds: () => performance.now(),
    report: (address: number, length: number) =>
      onProgress(JSON.parse(decoder.decode(bytesAt(address, length)))),
  };
  const exports = (await WebAssembly.instantiate(module, { host })).exports as Exports;
  return (request) => {
    const bytes = new TextEncoder().encode(request);
    bytesAt(exports.buffer(bytes.length), bytes.length).set(bytes);
    const length = exports.respond();
    return decoder.decode(bytesAt(exports.buffer(length), length));
  };
}
