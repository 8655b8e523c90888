import { CircleCheck } from "lucide-preact";
import type { JSX } from "preact";
import { Thumbnail } from "../board/Thumbnail";
import { player } from "../engine/player";
import type { SharedPuzzle } from "../engine/types";
import { readGame } from "../storage/games";
import { useAnswer } from "../ui/useAnswer";
import { titled } from "../ui/words";
import { nameOf } from "./names";
import "./share.css";

/** Further puzzles are listed without their pictures. */
const MAX_PICTURES = 60;

/** The puzzles of a set. Each is at the set's `address`, with a `?` and its number. */
export function PuzzleList({
  puzzles,
  address,
}: {
  puzzles: SharedPuzzle[];
  address: string;
}): JSX.Element {
  return (
    <>
      <h1>{puzzles.length > 1 ? `${puzzles.length} puzzles for you` : "A puzzle for you"}</h1>
      <ul class="cards">
        {puzzles.map((puzzle, place) => (
          <li key={place}>
            <Card puzzle={puzzle} number={place + 1} address={address} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Card({
  puzzle,
  number,
  address,
}: {
  puzzle: SharedPuzzle;
  number: number;
  address: string;
}): JSX.Element {
  const game = readGame(puzzle.id);
  const draw = async () =>
    number > MAX_PICTURES ? null : player.ask("picture", game?.text ?? puzzle.text);
  const { value: picture } = useAnswer(draw, [puzzle.id]);
  const state = { fresh: "", begun: "begun", over: "finished" }[game?.state ?? "fresh"];
  return (
    <a class="card" href={`${address}?${number}`}>
      <Thumbnail picture={picture} />
      <h2 class="shared">
        {number}. {nameOf(puzzle)} {game?.state === "over" && <CircleCheck aria-hidden="true" />}
      </h2>
      <p>{[puzzle.title && titled(puzzle.kind), state].filter(Boolean).join(" · ")}</p>
    </a>
  );
}
