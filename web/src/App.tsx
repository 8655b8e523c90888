// The screens, by what follows the `#` of the address. So the app needs nothing of its host.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { LazyEditor } from "./editor/LazyEditor";
import { Gallery } from "./gallery/Gallery";
import { KindPage } from "./gallery/KindPage";
import { Play } from "./play/Play";
import { Linked } from "./share/Linked";
import { StatisticsPage } from "./statistics/StatisticsPage";
import { dailyId } from "./storage/games";
import * as store from "./storage/store";
import { Notices } from "./ui/Notices";
import { Problem } from "./ui/Page";
import { today } from "./ui/words";

function Screen({ hash }: { hash: string }): JSX.Element {
  const [path = "", query] = hash.split("?");
  const [, screen, name = ""] = path.split("/");
  const asked = (setting: string): string | null => new URLSearchParams(query).get(setting) || null;
  if (/^pz\d/.test(path)) return <Linked link={path} number={Number(query)} />;
  switch (path === "" ? "" : screen) {
    case "":
      return <Gallery />;
    case "kind":
      return <KindPage kind={name} />;
    case "new":
      return (
        <Play
          origin={{
            new: { kind: name, size: asked("size"), tier: asked("tier"), seed: asked("seed") },
          }}
        />
      );
    case "game":
      return <Play id={name} />;
    case "daily":
      return <Play id={dailyId(name || today())} origin={{ daily: name || today() }} />;
    case "edit":
      return <LazyEditor link={name} />;
    case "try":
      return <Play origin={{ text: String(store.read("trial") ?? "") }} back="#/edit" />;
    case "statistics":
      return <StatisticsPage />;
    default:
      return (
        <Problem title="No such page">
          This address leads nowhere. It may have been cut short.
        </Problem>
      );
  }
}

export function App(): JSX.Element {
  // A game may rewrite the address, so coming back to the same one is a new visit.
  const [visit, setVisit] = useState({ hash: location.hash, number: 0 });
  useLayoutEffect(() => {
    addEventListener("hashchange", () => {
      setVisit(({ number }) => ({ hash: location.hash, number: number + 1 }));
      scrollTo(0, 0);
    });
  }, []);
  return (
    <>
      <Notices />
      <Screen key={visit.number} hash={visit.hash.slice(1)} />
    </>
  );
}
