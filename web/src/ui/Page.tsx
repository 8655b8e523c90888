import { ChartColumn, Moon, PencilRuler, Sun } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { IconButton } from "./IconButton";
import { toggleTheme, useIsDark } from "./theme";

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    document.title = `${title} · engine`;
  }, [title]);
}

export function ThemeButton(): JSX.Element {
  const isDark = useIsDark();
  return (
    <IconButton
      icon={isDark ? Sun : Moon}
      label={isDark ? "Light theme" : "Dark theme"}
      onClick={toggleTheme}
    />
  );
}

/** The frame of every screen but the game's. */
export function Page({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  useTitle(title);
  return (
    <div class="page">
      <header class="masthead">
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" width="30" height="30" />
          engine
        </a>
        <nav aria-label="Site">
          <a class="button plain" href="#/edit">
            <PencilRuler aria-hidden="true" />
            <span>Set a puzzle</span>
          </a>
          <a class="button plain" href="#/statistics">
            <ChartColumn aria-hidden="true" />
            <span>Statistics</span>
          </a>
          <ThemeButton />
        </nav>
      </header>
      <main>{children}</main>
    </div>
  );
}

/** A screen that says why there is nothing else to show. */
export function Problem({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <Page title={title}>
      <div class="empty">
        <h1>{title}</h1>
        <p role="alert">{children}</p>
        <a class="button primary" href="#/">
          See all puzzles
        </a>
      </div>
    </Page>
  );
}
