import {
  CircleCheck,
  CircleDashed,
  CircleX,
  CopyPlus,
  type LucideIcon,
  WandSparkles,
} from "lucide-preact";
import type { JSX } from "preact";
import { editor, judge } from "../engine/editor";
import { useValue } from "../ui/observable";
import type { Workbench } from "./workbench";

const LOOKS: Record<string, [icon: LucideIcon, tone: string]> = {
  unique: [CircleCheck, "good"],
  solved: [CircleCheck, "good"],
  multiple: [CopyPlus, "open"],
  "needs-guess": [CopyPlus, "open"],
  unsolvable: [CircleX, "bad"],
};

/** The verdict in one line, which never changes its height, so that the board stays put. */
export function Headline({ bench }: { bench: Workbench }): JSX.Element {
  const [reading, { judgement, isSettled }] = [useValue(bench.reading), useValue(bench.finding)];
  const fault = reading?.puzzle ? undefined : reading?.faults[0];
  const [Icon, tone] = LOOKS[fault ? "unsolvable" : (judgement?.verdict ?? "")] ?? [
    CircleDashed,
    "",
  ];
  const waiting = !reading ? "Loading…" : isSettled ? "No verdict" : "Solving…";
  return (
    <p class={`headline ${tone}`} role="status">
      <Icon aria-hidden="true" />
      <strong>{fault ? `A fault in line ${fault.line}` : (judgement?.headline ?? waiting)}</strong>
      {judgement?.difficulty && <span class="tier">{judgement.difficulty}</span>}
    </p>
  );
}

type Props = { bench: Workbench; isOverlaid: boolean; onOverlay(isOverlaid: boolean): void };

export function Findings({ bench, isOverlaid, onOverlay }: Props): JSX.Element {
  const { judgement, isSettled, problem } = useValue(bench.finding);
  const mended = judgement?.mended;
  const adopt = (section: string): unknown =>
    bench.change("Mending", (caret) => editor.ask("adopt", [caret, section]));
  return (
    <section class="findings" aria-label="Analysis">
      <label class="check">
        <input type="checkbox" checked={isOverlaid} onChange={() => onOverlay(!isOverlaid)} />
        Show the analysis on the board
      </label>
      {judgement?.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      {problem && <p>{problem}</p>}
      {mended && (
        <button type="button" onClick={() => adopt(mended)}>
          <WandSparkles aria-hidden="true" /> Make it one solution
        </button>
      )}
      {!isSettled && (
        <p class="working">
          <progress aria-label="Analysing" />
          <button type="button" class="plain" onClick={() => judge.stop()}>
            Stop
          </button>
        </p>
      )}
    </section>
  );
}
