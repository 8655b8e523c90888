import { useEffect, useState } from "preact/hooks";

export type Awaiting<Value> = { value?: Value; error?: unknown };

/** What `ask` comes to. It is asked again whenever one of `inputs` changes. */
export function useAnswer<Value>(ask: () => Promise<Value>, inputs: unknown[]): Awaiting<Value> {
  const [state, setState] = useState<Awaiting<Value>>({});
  useEffect(() => {
    let isWanted = true;
    ask().then(
      (value) => isWanted && setState({ value }),
      (error) => isWanted && setState({ error }),
    );
    return () => {
      isWanted = false;
    };
  }, inputs);
  return state;
}
