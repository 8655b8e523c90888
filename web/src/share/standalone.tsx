// The script of a page that holds its puzzles and the engine, and so plays from a file.

import { type JSX, render } from "preact";
import type { SharedPuzzle } from "../engine/types";
import { Play } from "../play/Play";
import { Notices } from "../ui/Notices";
import { useTitle } from "../ui/Page";
import { PuzzleList } from "./PuzzleList";
import "../styles/index.css";

const puzzles: SharedPuzzle[] = JSON.parse(document.getElementById("puzzles")?.textContent ?? "[]");

function List(): JSX.Element {
  useTitle("Puzzles");
  return (
    <div class="page standalone">
      <main>
        <PuzzleList puzzles={puzzles} address="#" />
      </main>
    </div>
  );
}

function Screen({ hash }: { hash: string }): JSX.Element {
  const [, game] = hash.split("#/game/");
  const chosen = puzzles[hash === "" && puzzles.length === 1 ? 0 : Number(hash.slice(2)) - 1];
  if (game) return <Play id={game} />;
  return chosen ? <Play id={chosen.id} origin={{ text: chosen.text }} /> : <List />;
}

let visits = 0;

function show(): void {
  render(
    <>
      <Notices />
      <Screen key={visits++} hash={location.hash} />
    </>,
    document.body,
  );
}

addEventListener("hashchange", show);
show();
