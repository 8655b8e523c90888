import * as store from "../storage/store";
import { Observable, useValue } from "./observable";

const system = matchMedia("(prefers-color-scheme: dark)");
const isDark = new Observable(false);

function apply(): void {
  const chosen = store.read("theme");
  isDark.value = chosen === "dark" || (chosen !== "light" && system.matches);
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
}

apply();
system.addEventListener("change", apply);
store.watch((key) => key === "theme" && apply());

export function useIsDark(): boolean {
  return useValue(isDark);
}

/** A choice that agrees with the system's is no choice, so the page follows the system again. */
export function toggleTheme(): void {
  const wanted = isDark.value ? "light" : "dark";
  store.write("theme", isDark.value === system.matches ? wanted : "system");
  apply();
}
