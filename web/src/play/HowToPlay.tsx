import type { JSX } from "preact";
import type { View } from "../engine/types";
import { useListing } from "../gallery/catalogue";
import { Rules, SolvedExample } from "../gallery/Rules";
import { Dialog } from "../ui/Dialog";
import { titled } from "../ui/words";
import { COMMON_KEYS, PENCIL_KEYS } from "./keys";
import type { Game } from "./sitting";

type Row = [gesture: string, effect: string];

function gesturesOf({ modes, can }: View): Row[] {
  const secondary = modes.find(({ mode }) => mode === "secondary");
  const rows: (Row | false | undefined)[] = [
    ["Tap", "the same as a click"],
    secondary && ["Long press", `${secondary.label}, as a right click does`],
    ["Pinch", "zoom; so does Ctrl with the wheel"],
    [can.drag ? "Two fingers" : "Drag", "move a large board about; so does the wheel"],
  ];
  return rows.filter((row) => !!row);
}

export function HowToPlay({ game, onClose }: { game: Game; onClose(): void }): JSX.Element {
  const { view, introduction } = game;
  const listing = useListing(view.kind);
  const hasCorners = view.modes.some(({ mode }) => mode === "corner");
  return (
    <Dialog title={`How to play ${titled(view.kind)}`} onClose={onClose}>
      <Rules rules={introduction.rules} />
      {listing && <SolvedExample example={listing.example} />}
      <Keys
        caption="Keys and mouse"
        rows={[...introduction.keys, ...(hasCorners ? PENCIL_KEYS : []), ...COMMON_KEYS]}
      />
      <Keys caption="Touch" rows={gesturesOf(view)} />
    </Dialog>
  );
}

function Keys({ caption, rows }: { caption: string; rows: Row[] }): JSX.Element {
  return (
    <table class="keys">
      <caption>{caption}</caption>
      <tbody>
        {rows.map(([key, effect]) => (
          <tr key={key + effect}>
            <th scope="row">{key}</th>
            <td>{effect}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
