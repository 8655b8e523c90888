import { ArrowLeft, CircleHelp, EllipsisVertical, Pause, Play as PlayIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Origin } from "../engine/types";
import { Share } from "../share/Share";
import { freshId } from "../storage/games";
import { Busy } from "../ui/Busy";
import { IconButton } from "../ui/IconButton";
import { useValue } from "../ui/observable";
import { Problem, useTitle } from "../ui/Page";
import { clock, titled, typesetSizes } from "../ui/words";
import { Controls } from "./Controls";
import { HowToPlay } from "./HowToPlay";
import { Menu } from "./Menu";
import { Messages } from "./Messages";
import { Stage } from "./Stage";
import { Summary } from "./Summary";
import { captionOf } from "./saver";
import { type Game, Sitting } from "./sitting";

type Props = {
  /** The game that is stored under this goes on. */
  id?: string;
  /** Where the game comes from otherwise. */
  origin?: Origin;
  /** Where the arrow leads, if not to the gallery. */
  back?: string;
};

/** The game's screen. The address comes to name the game, unless it names it already. */
export function Play({ id, origin, back }: Props): JSX.Element {
  const [sitting, setSitting] = useState<Sitting>();
  useLayoutEffect(() => {
    const opened = new Sitting(id ?? freshId(), origin);
    setSitting(opened);
    return () => opened.close();
  }, []);
  return sitting ? <Opened sitting={sitting} id={id} back={back} /> : <main />;
}

function Opened({ sitting, id, back }: Props & { sitting: Sitting }): JSX.Element {
  const [game, failure] = [useValue(sitting.game), useValue(sitting.failure)];
  useLayoutEffect(() => {
    if (game && game.id !== id) history.replaceState(null, "", `#/game/${game.id}`);
  }, [game?.id]);
  if (failure) return <Problem title="This puzzle did not open">{failure}</Problem>;
  if (game) return <Table sitting={sitting} game={game} back={back} />;
  return (
    <main class="opening">
      <h1 class="hidden">Opening a puzzle</h1>
      <Work sitting={sitting} />
    </main>
  );
}

function Work({ sitting }: { sitting: Sitting }): JSX.Element | null {
  const job = useValue(sitting.job);
  return job ? <Busy job={job} onStop={sitting.stop} /> : null;
}

function Table({
  sitting,
  game,
  back,
}: {
  sitting: Sitting;
  game: Game;
  back?: string;
}): JSX.Element {
  const { view, introduction } = game;
  const [dialog, setDialog] = useState<"help" | "menu" | "share">();
  const name = titled(view.kind);
  const exit = back ? "Back" : "All puzzles";
  useTitle(introduction.title ?? name);
  const close = (): void => {
    setDialog(undefined);
    // Any key ends the help that a typed command asked for.
    if (view.help) sitting.send({ key: "escape" });
  };
  return (
    <div class="play">
      <header class="bar">
        <a class="button icon" href={back ?? "#/"} aria-label={exit} title={exit}>
          <ArrowLeft aria-hidden="true" />
        </a>
        <div class="heading">
          <h1>{name}</h1>
          <p>{typesetSizes(captionOf(view))}</p>
        </div>
        <button
          type="button"
          class="plain clock"
          disabled={view.status !== "playing"}
          onClick={() => sitting.send({ pause: !view.is_paused })}
        >
          <span class="hidden">{view.is_paused ? "Resume" : "Pause"} </span>
          {clock(view.milliseconds)}
          {view.is_paused ? <PlayIcon aria-hidden="true" /> : <Pause aria-hidden="true" />}
        </button>
        <IconButton icon={CircleHelp} label="How to play" onClick={() => setDialog("help")} />
        <IconButton icon={EllipsisVertical} label="More" onClick={() => setDialog("menu")} />
      </header>
      <main>
        <Stage sitting={sitting} game={game} onHelp={() => setDialog("help")}>
          <Work sitting={sitting} />
        </Stage>
        <div class="panel">
          {view.summary ? (
            <Summary sitting={sitting} view={view} summary={view.summary} />
          ) : (
            <>
              <Messages sitting={sitting} game={game} />
              <Controls
                view={view}
                send={sitting.send}
                showsOdds={game.picture.scene.odds !== null}
              />
            </>
          )}
        </div>
      </main>
      {(dialog === "help" || view.help) && <HowToPlay game={game} onClose={close} />}
      {dialog === "menu" && (
        <Menu sitting={sitting} view={view} onClose={close} onShare={() => setDialog("share")} />
      )}
      {dialog === "share" && <Share text={sitting.text} onClose={close} />}
    </div>
  );
}
