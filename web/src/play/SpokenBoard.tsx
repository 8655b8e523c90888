import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { cellAt, rowName } from "../board/names";
import { player } from "../engine/player";
import type { Picture } from "../engine/types";

/** Of a larger board, the table holds the block of this many rows and columns that the cursor is in. */
const BLOCK = 32;
/** The words wait for a rest in the play, so that they never hold up a stroke. */
const REST_MILLISECONDS = 400;

/** The board as a table, for a screen reader to walk through. */
export function SpokenBoard({ picture, focus }: { picture: Picture; focus: string }): JSX.Element {
  const [words, setWords] = useState<string[][]>([]);
  useEffect(() => {
    // If the worker has been stopped, another picture is on its way.
    const describe = (): unknown => player.ask("describe", null).then(setWords, () => {});
    const timer = setTimeout(describe, REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [picture]);
  const { row, column } = cellAt(focus);
  const [top, left] = [row - (row % BLOCK), column - (column % BLOCK)];
  return useMemo(() => {
    const rows = words.slice(top, top + BLOCK).map((cells) => cells.slice(left, left + BLOCK));
    return (
      <div class="hidden">
        {rows.length > 0 && (
          <table>
            <caption>The board</caption>
            <tbody>
              <tr>
                <th scope="col">Row</th>
                {rows[0]?.map((_, number) => (
                  <th scope="col" key={number}>
                    {left + number + 1}
                  </th>
                ))}
              </tr>
              {rows.map((cells, number) => (
                <tr key={number}>
                  <th scope="row">{rowName(top + number)}</th>
                  {cells.map((cell, place) => (
                    <td key={place}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    );
  }, [words, top, left]);
}
