import type { JSX } from "preact";
import type { Figure } from "../engine/types";

export function Figures({ figures }: { figures: Figure[] }): JSX.Element {
  return (
    <dl class="figures">
      {figures.map(({ label, value }) => (
        <div key={label} class={value.length > 12 ? "long" : undefined}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
