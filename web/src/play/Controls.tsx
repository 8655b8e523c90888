import {
  CheckCheck,
  Eraser,
  Lightbulb,
  type LucideIcon,
  Percent,
  Redo2,
  Undo2,
  WandSparkles,
} from "lucide-preact";
import type { JSX } from "preact";
import type { Input, View } from "../engine/types";
import { valuesOf } from "./keys";

type Props = { view: View; send(input: Input): void };

type Tool = { icon: LucideIcon; label: string; input: Input; isOff?: boolean; isOn?: boolean };

/** A pointer leaves the focus on the board, so that Space and Enter go on playing there. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

export function Controls({ view, send, showsOdds }: Props & { showsOdds: boolean }): JSX.Element {
  const { can } = view;
  const hasPad = valuesOf(view).length > 2 || "pencil_marks" in view.choices;
  const tools: (Tool | false)[] = [
    { icon: Undo2, label: "Undo", input: "undo", isOff: !can.undo },
    { icon: Redo2, label: "Redo", input: "redo", isOff: !can.redo },
    can.candidates && hasPad && { icon: WandSparkles, label: "Fill marks", input: "candidates" },
    can.odds && { icon: Percent, label: "Odds", input: { odds: !showsOdds }, isOn: showsOdds },
    { icon: CheckCheck, label: "Check", input: "check" },
    {
      icon: Lightbulb,
      label: view.hint?.next ?? "Hint",
      input: "hint",
      isOn: view.hint ? true : undefined,
    },
  ];
  return (
    <fieldset class="controls" disabled={view.is_paused} onMouseDown={keepFocus}>
      <legend class="hidden">Controls</legend>
      {"menu" in view.choices && (
        <div class="cell-menu">
          {view.choices.menu.map((label, choice) => (
            <button type="button" key={label} onClick={() => send({ choice })}>
              {label}
            </button>
          ))}
        </div>
      )}
      {hasPad && <Pad view={view} send={send} />}
      {view.modes.length > 0 && (
        <div class="segments">
          {view.modes.map(({ mode, label }) => (
            <button
              type="button"
              key={mode}
              aria-pressed={mode === view.mode}
              onClick={() => send({ mode })}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <div class="tools">
        {tools
          .filter((tool) => tool !== false)
          .map(({ icon: Icon, label, input, isOff, isOn }, place) => (
            <button
              type="button"
              key={place}
              aria-disabled={isOff}
              aria-pressed={isOn}
              onClick={() => isOff || send(input)}
            >
              <Icon aria-hidden="true" />
              <span>{label}</span>
            </button>
          ))}
      </div>
    </fieldset>
  );
}

function Pad({ view, send }: Props): JSX.Element {
  const values = valuesOf(view);
  const keys = values.length + 1;
  const columns = keys <= 7 ? keys : Math.min(7, Math.ceil(keys / 2));
  const eraser = (
    <button type="button" aria-label="Erase" title="Erase" onClick={() => send("erase")}>
      <Eraser aria-hidden="true" />
    </button>
  );
  // A long pad scrolls, and the eraser must stay in sight.
  const isLong = keys > 3 * columns;
  return (
    <div class={`pad ${view.mode}${isLong ? " long" : ""}`} style={{ "--columns": columns }}>
      {isLong && eraser}
      {values.map((value, choice) => (
        <button
          type="button"
          key={value}
          class={view.used_up.includes(choice) ? "used-up" : undefined}
          onClick={() => send({ choice })}
        >
          {value}
        </button>
      ))}
      {!isLong && eraser}
    </div>
  );
}
