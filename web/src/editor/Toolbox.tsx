import { Eraser } from "lucide-preact";
import type { JSX } from "preact";
import type { Reach, Tool, Word } from "../engine/types";
import { useValue } from "../ui/observable";
import type { Hand } from "./hand";

const DIGITS: Word[] = [..."1234567890"].map((digit) => ({ typed: digit, shown: digit }));

/** How a tool is used: by pointing alone, and with a number. */
const TIPS: Record<Reach, [string, string]> = {
  cells: ["Click a cell, or drag over several. Again changes it.", "Choose cells, and type."],
  row: ["Click a cell of its row.", "Choose a cell of its row, and type."],
  column: ["Click a cell of its column.", "Choose a cell of its column, and type."],
  run: ["Click a cell of its run.", "Choose a cell of its run, and type."],
  region: ["Click a cell of its region.", "Choose a cell of its region, and type."],
  edge: ["Click between two cells. Again changes it.", "Click between two cells, and type."],
  ends: ["Drag from one square to another, or click both.", ""],
  area: ["Drag over its cells.", "Drag over its cells, and type its total."],
  path: ["Drag along it, from its start.", ""],
};

export function Toolbox({ hand, tools }: { hand: Hand; tools: Tool[] }): JSX.Element | null {
  useValue(hand.choice);
  const { tool } = hand;
  if (!tool) return null;
  // Symbols are added to a number, as in `12+`. Values stand by themselves.
  const isSpelt = tool.takes_text && !tool.words.some(({ typed }) => /\d/.test(typed));
  const words = isSpelt ? [...DIGITS, ...tool.words] : tool.words;
  return (
    <div class="toolbox">
      <fieldset class="chips">
        <legend class="hidden">Tool</legend>
        {tools.map(({ name }) => (
          <label class="chip" key={name}>
            <input
              type="radio"
              name="tool"
              checked={name === tool.name}
              onChange={() => hand.take(name)}
            />
            {name}
          </label>
        ))}
      </fieldset>
      <p class="quiet">{TIPS[tool.reach][tool.takes_text ? 1 : 0]}</p>
      <div class="words">
        {words.map(({ typed, shown }) => (
          <button
            type="button"
            key={typed}
            onClick={() => (isSpelt ? hand.type(typed) : hand.apply({ write: typed }))}
          >
            {shown}
          </button>
        ))}
        <button type="button" aria-label="Erase" title="Erase" onClick={() => hand.apply("erase")}>
          <Eraser aria-hidden="true" />
        </button>
      </div>
    </div>
  );
}
