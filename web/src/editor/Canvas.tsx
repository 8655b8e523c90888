import { redo, undo } from "@codemirror/commands";
import type { JSX } from "preact";
import { Board } from "../board/Board";
import { cellAt, cellName } from "../board/names";
import type { Direction, Judgement, Picture, Reach } from "../engine/types";
import { useValue } from "../ui/observable";
import type { Hand } from "./hand";
import type { Workbench } from "./workbench";

const ARROWS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

type Props = { bench: Workbench; hand: Hand; picture: Picture; judgement: Judgement | undefined };

/** The board, with the verdict's marks on it. */
export function Canvas({ bench, hand, picture, judgement }: Props): JSX.Element {
  useValue(hand.choice);
  const { squares } = picture.scene;
  const cells = useValue(hand.cells).filter(
    (cell) => squares[cellAt(cell).row]?.[cellAt(cell).column],
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey } = event;
    const way = ARROWS[key];
    if (event.ctrlKey || event.metaKey) {
      const letter = key.toLowerCase();
      if (letter !== "z" && letter !== "y") return;
      (letter === "y" || shiftKey ? redo : undo)(bench.view);
    } else if (way) hand.step(way, shiftKey);
    else if (key === "Delete") hand.apply("erase");
    else if (key === "Backspace") hand.backspace();
    else if (!hand.tool?.takes_text && (key === "Enter" || key === " ")) hand.apply("cycle");
    else if ([...key].length === 1 && (hand.tool?.takes_text || hand.tool?.words.length))
      hand.type(key);
    else return;
    event.preventDefault();
  };
  const label =
    "Board. The arrow keys move, and with Shift choose several cells. Type a value, or press Enter to use the tool. Delete erases.";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the arrow keys
    <div class="keyboard" role="application" aria-label={label} tabIndex={0} onKeyDown={onKeyDown}>
      <Board
        picture={judgement?.picture ?? picture}
        highlights={{
          selection: widened(cells, hand.tool?.reach, picture),
          broken: judgement?.clashing,
          marked: judgement?.redundant,
        }}
        focus={cells.at(-1)}
        takesDrags
        onInput={hand.onInput}
      />
      <p class="hidden" aria-live="polite">
        {cells.map((cell) => spoken(cell, picture)).join(", ")}
      </p>
    </div>
  );
}

/** For a clue outside the board, the whole of each cell's line. */
function widened(cells: string[], reach: Reach | undefined, { faces }: Picture): string[] {
  return cells.flatMap((cell) => {
    const { row, column } = cellAt(cell);
    if (reach === "row") return faces[row]?.map((_, column) => cellName({ row, column })) ?? [];
    return reach === "column" ? faces.map((_, row) => cellName({ row, column })) : [cell];
  });
}

function spoken(cell: string, { faces }: Picture): string {
  const { row, column } = cellAt(cell);
  const face = faces[row]?.[column];
  return [cell, face?.text, ...(face?.clue?.texts ?? [])].filter(Boolean).join(" ");
}
