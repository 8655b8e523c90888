// The browser's local storage, as JSON. What it refuses is kept in memory until the page closes.

import { notify } from "../ui/Notices";
import { Observable } from "../ui/observable";

const PREFIX = "engine/";
const unsaved = new Map<string, unknown>();
let hasWarned = false;

/** Counts the changes, whichever tab makes them. */
export const revision = new Observable(0);

/** Nothing for a key that is missing or damaged. */
export function read(key: string): unknown {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function write(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    const text =
      "This browser's storage is full or blocked. You can play on, but your games will be lost when you close the page.";
    if (!hasWarned) notify({ text });
    hasWarned = true;
  }
  revision.value++;
}

export function remove(key: string): void {
  unsaved.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(PREFIX + key);
  revision.value++;
}

function storedKeys(): string[] {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** The names in a folder: `a` and `b` of `games/a` and `games/b`. */
export function namesIn(folder: string): string[] {
  const keys = [...new Set([...storedKeys(), ...unsaved.keys()])];
  return keys
    .filter((key) => key.startsWith(`${folder}/`))
    .map((key) => key.slice(folder.length + 1));
}

/** Tells of each key that another tab changes, and gives the function that ends the watch. */
export function watch(listener: (key: string) => void): () => void {
  const hear = ({ key }: StorageEvent): void => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  };
  addEventListener("storage", hear);
  return () => removeEventListener("storage", hear);
}

watch(() => revision.value++);

/** Whether a stored value has these fields, each of one of the types named for it. */
export function hasFields<Shape>(
  value: unknown,
  types: Record<keyof Shape, string>,
): value is Shape {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries<string>(types).every(([name, allowed]) => {
    const field = (value as Record<string, unknown>)[name];
    return allowed.split(" ").includes(field === null ? "null" : typeof field);
  });
}
