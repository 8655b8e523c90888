import { Bomb, Flame, Trophy } from "lucide-preact";
import type { JSX } from "preact";
import type { Summary as Ending, View } from "../engine/types";
import { statistics } from "../storage/records";
import { Figures } from "../ui/Figures";
import { useAnswer } from "../ui/useAnswer";
import type { Sitting } from "./sitting";

type Props = { sitting: Sitting; view: View; summary: Ending };

export function Summary({ sitting, view, summary }: Props): JSX.Element {
  const { value: totals } = useAnswer(statistics, []);
  const isWon = view.status === "won";
  const own = totals?.kinds.find(({ kind }) => kind === view.kind);
  const isBest = isWon && own?.best.some(({ milliseconds }) => milliseconds === view.milliseconds);
  const Icon = isWon ? Trophy : Bomb;
  return (
    <section class={`summary ${view.status}`} aria-label="Summary">
      <div role="alert">
        <h2>
          <Icon aria-hidden="true" /> {summary.headline}
        </h2>
      </div>
      <Figures figures={summary.figures} />
      <p class="badges">
        {isBest && (
          <span class="badge">
            <Trophy aria-hidden="true" /> Your best time
          </span>
        )}
        {isWon && totals && totals.streak > 1 && (
          <span class="badge">
            <Flame aria-hidden="true" /> {totals.streak} days in a row
          </span>
        )}
      </p>
      <div class="actions">
        <button type="button" class="primary" onClick={() => sitting.send("new")}>
          New puzzle
        </button>
        {!isWon && (
          <button type="button" onClick={() => sitting.send("undo")}>
            Undo
          </button>
        )}
        <a class="button" href="#/">
          All puzzles
        </a>
      </div>
      {view.message_kind === "error" && isWon && <p class="warning">{view.message}</p>}
    </section>
  );
}
