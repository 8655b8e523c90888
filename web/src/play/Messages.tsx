import { Lightbulb, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { HintView } from "../engine/types";
import { Rules } from "../gallery/Rules";
import { useValue } from "../ui/observable";
import { capitalised } from "../ui/words";
import type { Game, Sitting } from "./sitting";

/** The figures, and what the game has to say. Whatever room is left shows the rules. */
export function Messages({ sitting, game }: { sitting: Sitting; game: Game }): JSX.Element {
  const { view, introduction } = game;
  const message = useValue(sitting.remark) || (view.hint ? "" : view.message);
  const warning = [view.message_kind === "error" && message, view.broken_rules]
    .filter(Boolean)
    .join("\n");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
    <section class="messages" aria-label="Messages and rules" tabIndex={0}>
      <p class="counts">
        {view.figures.map(({ label, value }) => (
          <span key={label}>
            {label} <b>{value}</b>
          </span>
        ))}
      </p>
      <div aria-live="polite" class="said">
        {(view.typed || "menu" in view.choices) && (
          <p class="typed">
            {view.prompt}
            {view.typed}
          </p>
        )}
        {view.hint && <Hint hint={view.hint} />}
        {warning && (
          <p class="warning">
            <TriangleAlert aria-hidden="true" />
            <span>{warning}</span>
          </p>
        )}
        {message && view.message_kind !== "error" && <p class="message">{message}</p>}
      </div>
      <div class="reminder">
        {introduction.note && <p>{introduction.note}</p>}
        {introduction.author && <p>By {introduction.author}</p>}
        <Rules rules={introduction.rules} />
        <p class="tip">{view.tip}</p>
      </div>
    </section>
  );
}

function Hint({ hint }: { hint: HintView }): JSX.Element {
  const name = hint.technique ?? "hint";
  const repeatsName = hint.text.toLowerCase().startsWith(`${name}: `);
  return (
    <div class="hint">
      <h2>
        <Lightbulb aria-hidden="true" /> {capitalised(name)}
      </h2>
      <p>{repeatsName ? capitalised(hint.text.slice(name.length + 2)) : hint.text}</p>
    </div>
  );
}
