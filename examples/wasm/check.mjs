// Runs the WebAssembly build, and holds its puzzles and answers against the native binary's.
// Usage: node check.mjs MODULE.wasm ENGINE

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer
 * @property {(seed: number) => number} generate
 * @property {() => number} solve
 * @property {() => number} play_solution
 */

const TEMPLATES = [
  "puzzle slider\nsize 3x3\ndifficulty hard",
  "puzzle slider\nsize 6x6",
  "puzzle mines\nsize 16x16",
  "puzzle missing-number\nsize 3x3",
  "puzzle sudoku\nsize 9x9\ndifficulty medium",
  "puzzle killer-sudoku\nsize 6x6",
  "puzzle nonogram\nsize 8x8",
];
const SEEDS = [1, 4_000_000_000];

/**
 * The module's only imports are those by which web-time reaches `performance.now()`. In a page,
 * wasm-bindgen writes them. Here every object on the way is one dummy handle.
 * @param {string} name
 * @returns {() => number}
 */
function clockImport(name) {
  if (name.startsWith("__wbg_now_")) return () => performance.now();
  if (name.includes("is_undefined")) return () => 0;
  if (/static_accessor|performance|_ref$|statics_end/.test(name)) return () => 1 << 20;
  return () => assert.fail(`the module called ${name}`);
}

const [modulePath, binary] = process.argv.slice(2);
const compiled = new WebAssembly.Module(readFileSync(modulePath));
/** @type {WebAssembly.Imports} */
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(compiled)) {
  imports[module] = { ...imports[module], [name]: clockImport(name) };
}
const wasm = /** @type {Exports} */ (new WebAssembly.Instance(compiled, imports).exports);

/**
 * @param {string} input
 * @param {() => number} run
 */
function inWasm(input, run) {
  /** @param {number} length */
  const buffer = (length) => {
    // Growing the buffer may replace the memory, so its address is asked for first.
    const address = wasm.buffer(length);
    return new Uint8Array(wasm.memory.buffer, address, length);
  };
  const bytes = new TextEncoder().encode(input);
  buffer(bytes.length).set(bytes);
  return new TextDecoder().decode(buffer(run())).trimEnd();
}

/**
 * @param {string} input
 * @param {string[]} words
 */
function natively(input, ...words) {
  return execFileSync(binary, words, { input, encoding: "utf8" }).trimEnd();
}

/**
 * A count of nodes depends on the threads and the tables at hand.
 * @param {string} json
 */
function withoutNodes(json) {
  return { ...JSON.parse(json), nodes: 0 };
}

for (const template of TEMPLATES) {
  for (const seed of SEEDS) {
    const puzzle = inWasm(template, () => wasm.generate(seed));
    assert.equal(puzzle, natively(template, "generate", "-", `--seed=${seed}`));
    const answer = inWasm(puzzle, wasm.solve);
    assert.deepEqual(withoutNodes(answer), withoutNodes(natively(puzzle, "solve", "--json")));
    assert.equal(inWasm(puzzle, wasm.play_solution), "Won");
  }
}
assert.match(inWasm('use "genres.pz"', wasm.solve), /no files here/);
console.log(`${TEMPLATES.length * SEEDS.length} puzzles are the same in WebAssembly`);
