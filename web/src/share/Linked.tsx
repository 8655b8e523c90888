import type { JSX } from "preact";
import { wordsOf } from "../engine/client";
import { player } from "../engine/player";
import { Play } from "../play/Play";
import { Page, Problem } from "../ui/Page";
import { useAnswer } from "../ui/useAnswer";
import { PuzzleList } from "./PuzzleList";

/** What a link holds: a puzzle, or a set, of which `number` chooses one. */
export function Linked({ link, number }: { link: string; number: number }): JSX.Element {
  const unpack = () => {
    // The last link's rules may still have the worker to themselves.
    if (player.isBusy) player.stop();
    return player.ask("unpack", `#${link}`);
  };
  const { value: puzzles, error } = useAnswer(unpack, [link]);
  if (error !== undefined)
    return <Problem title="This link did not open">{wordsOf(error)}</Problem>;
  if (!puzzles)
    return (
      <main class="opening">
        <h1 class="hidden">Opening a link</h1>
      </main>
    );
  const isSet = puzzles.length > 1;
  const chosen = puzzles[isSet ? number - 1 : 0];
  if (chosen)
    return (
      <Play id={chosen.id} origin={{ text: chosen.text }} back={isSet ? `#${link}` : undefined} />
    );
  return (
    <Page title={`${puzzles.length} puzzles`}>
      <PuzzleList puzzles={puzzles} address={`#${link}`} />
    </Page>
  );
}
