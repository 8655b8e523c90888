import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside the components that show it. */
export class Observable<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set value(next: Value) {
    this.current = next;
    for (const listener of this.listeners) listener();
  }

  /** Gives the function that ends the watch. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useValue<Value>(observable: Observable<Value>): Value {
  const [, setSeen] = useState({ value: observable.value });
  useLayoutEffect(() => {
    const look = (): void =>
      setSeen((seen) => (seen.value === observable.value ? seen : { value: observable.value }));
    look();
    return observable.watch(look);
  }, [observable]);
  return observable.value;
}
