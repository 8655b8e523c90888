import type { JSX } from "preact";
import { Thumbnail } from "../board/Thumbnail";
import type { Example } from "../engine/types";

export function Rules({ rules }: { rules: string[] }): JSX.Element {
  return (
    <ul class="rules">
      {rules.map((rule) => (
        <li key={rule}>{rule}</li>
      ))}
    </ul>
  );
}

export function SolvedExample({ example }: { example: Example }): JSX.Element {
  return (
    <div class="example">
      <figure>
        <Thumbnail picture={example.start} />
        <figcaption>An example</figcaption>
      </figure>
      <figure>
        <Thumbnail picture={example.solved} />
        <figcaption>Its solution</figcaption>
      </figure>
    </div>
  );
}
