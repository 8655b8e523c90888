import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "../engine/types";
import { useValue } from "../ui/observable";
import { rangeOf } from "./code";
import type { Workbench } from "./workbench";

/** The text, with its faults spelt out below it for whoever cannot hover over them. */
export function Source({ bench }: { bench: Workbench }): JSX.Element {
  const { view } = bench;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(view.dom), [view]);
  const goTo = (fault: Fault, insert?: string): void => {
    const { from, to } = rangeOf(fault, view.state.doc);
    const change = insert
      ? { changes: { from, to, insert } }
      : { selection: { anchor: from, head: to } };
    view.dispatch({ ...change, scrollIntoView: true });
    view.focus();
  };
  return (
    <section class="source" aria-label="Text">
      <div ref={holder} class="code" />
      <ul class="faults">
        {useValue(bench.reading)?.faults.map((fault) => (
          <li key={`${fault.line}:${fault.column}`}>
            <button type="button" class="plain" onClick={() => goTo(fault)}>
              <span>
                <b>Line {fault.line}:</b> {fault.message}
                {fault.advice && <small>{fault.advice}</small>}
              </span>
            </button>
            {fault.fix && (
              <button type="button" onClick={() => goTo(fault, fault.fix ?? undefined)}>
                Write {fault.fix}
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
