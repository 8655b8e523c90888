import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Thumbnail } from "../board/Thumbnail";
import { player } from "../engine/player";
import { allGames, removeGame, type StoredGame, writeGame } from "../storage/games";
import { revision } from "../storage/store";
import { IconButton } from "../ui/IconButton";
import { notify } from "../ui/Notices";
import { useValue } from "../ui/observable";
import { useAnswer } from "../ui/useAnswer";
import { clock, titled, typesetSizes } from "../ui/words";

const SHOWN_AT_FIRST = 3;

/** The unfinished games, of one kind or of all. */
export function SavedGames({ kind }: { kind?: string }): JSX.Element | null {
  useValue(revision);
  const [showsAll, setShowsAll] = useState(false);
  const games = allGames().filter(
    ([, game]) => game.state === "begun" && game.kind === (kind ?? game.kind),
  );
  if (games.length === 0) return null;
  const shown = showsAll ? games : games.slice(0, SHOWN_AT_FIRST);
  return (
    <section>
      <h2>Go on with a game</h2>
      <ul class="saved">
        {shown.map(([id, game]) => (
          <SavedGame key={id} id={id} game={game} />
        ))}
      </ul>
      {shown.length < games.length && (
        <button type="button" class="plain" onClick={() => setShowsAll(true)}>
          Show all {games.length} games
        </button>
      )}
    </section>
  );
}

function SavedGame({ id, game }: { id: string; game: StoredGame }): JSX.Element {
  const { value: picture } = useAnswer(() => player.ask("picture", game.text), [game.text]);
  const name = titled(game.kind);
  const discard = (): void => {
    removeGame(id);
    notify({
      text: `The ${name} game is thrown away.`,
      action: { label: "Undo", run: () => writeGame(id, game) },
    });
  };
  return (
    <li class="card">
      <a href={`#/game/${id}`}>
        <Thumbnail picture={picture} />
        <div>
          <h3>{name}</h3>
          <p>{typesetSizes(game.caption)}</p>
          <p>{clock(game.seconds * 1000)} so far</p>
        </div>
      </a>
      <IconButton icon={Trash2} label={`Throw away this ${name} game`} onClick={discard} />
    </li>
  );
}
