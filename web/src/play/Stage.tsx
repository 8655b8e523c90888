import { Play } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import type { Highlights } from "../board/draw/highlights";
import type { Direction, Input, Point, View } from "../engine/types";
import { inputsFor, valuesOf } from "./keys";
import { SpokenBoard } from "./SpokenBoard";
import type { Game, Sitting } from "./sitting";

type Props = { sitting: Sitting; game: Game; onHelp(): void; children: ComponentChildren };

function highlightsOf(view: View, usesKeys: boolean): Highlights {
  // Where a press is a whole move, a cursor is only in the way of whoever points.
  const needsCursor = usesKeys || valuesOf(view).length > 2;
  return {
    cursor: needsCursor ? view.cursor : null,
    isPenDown: view.is_pen_down,
    selection: view.selection,
    lit: view.lit_cells,
    litValue: view.lit_value,
    broken: view.broken_cells,
    marked: view.hint?.cells ?? view.marked,
    targets: view.hint?.targets,
    edges: view.hint?.edges,
  };
}

/** The board, and the keys that play on it. They work wherever nothing else has a use for them. */
export function Stage({ sitting, game, onHelp, children }: Props): JSX.Element {
  const { view, picture } = game;
  const keyboard = useRef<HTMLDivElement>(null);
  const [usesKeys, setUsesKeys] = useState(false);
  const takeFocus = (): void =>
    keyboard.current?.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  useLayoutEffect(takeFocus, [game.id]);
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const target = event.target instanceof Element ? event.target : document.body;
      const isForButton = ["Enter", " "].includes(event.key) && target.closest("button, a");
      if (isForButton || target.closest("dialog, input, textarea, .messages")) return;
      const latest = sitting.game.value?.view ?? view;
      if (event.key === "Escape" && sitting.job.value && sitting.job.value.task !== "Working")
        sitting.stop();
      if (event.key === "?") onHelp();
      const inputs = event.key === "?" ? [] : inputsFor(event, latest, sitting.isTyping);
      if (inputs.length === 0) return;
      event.preventDefault();
      if (inputs.some((input) => typeof input === "object" && "key" in input)) {
        setUsesKeys(true);
        takeFocus();
      }
      sitting.send(...inputs);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [sitting]);

  const onInput = (input: Input): void => {
    setUsesKeys(false);
    sitting.send(input);
  };
  const onSwipe = (from: Point, way: Direction): void => {
    if (picture.scene.style.ruling === "tiles")
      sitting.send({ pointer_down: ["left", from] }, "pointer_up");
    else if (!view.cursor) sitting.send({ key: { arrow: way } });
  };
  return (
    <div class={`stage ${view.status} ${view.is_paused ? "paused" : ""}`}>
      <div
        ref={keyboard}
        class="keyboard"
        role="application"
        aria-label="Board. The arrow keys move, and ? lists the other keys."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the arrow keys
        tabIndex={0}
      >
        <Board
          key={game.id}
          picture={picture}
          highlights={highlightsOf(view, usesKeys)}
          focus={view.hint?.cells[0] ?? view.focus}
          takesDrags={view.can.drag && view.status === "playing"}
          onInput={onInput}
          onSwipe={onSwipe}
        />
      </div>
      <p class="hidden spoken" aria-live="polite">
        {view.is_paused ? "Paused." : view.spoken}
      </p>
      {view.is_paused ? (
        <button type="button" class="primary resume" onClick={() => sitting.send({ pause: false })}>
          <Play aria-hidden="true" /> Paused. Go on
        </button>
      ) : (
        <SpokenBoard picture={picture} focus={view.focus} />
      )}
      {children}
    </div>
  );
}
