import {
  Download,
  Eye,
  type LucideIcon,
  RotateCcw,
  Share2,
  SlidersHorizontal,
  Sparkles,
  SunMoon,
} from "lucide-preact";
import type { JSX } from "preact";
import type { View } from "../engine/types";
import { useListing } from "../gallery/catalogue";
import { Dialog } from "../ui/Dialog";
import { toggleTheme } from "../ui/theme";
import type { Sitting } from "./sitting";

type Item = [icon: LucideIcon, label: string, act: () => void];

export function Menu({
  sitting,
  view,
  onClose,
  onShare,
}: {
  sitting: Sitting;
  view: View;
  onClose(): void;
  onShare(): void;
}): JSX.Element {
  const isListed = useListing(view.kind) !== undefined;
  const items: (Item | false)[] = [
    [Sparkles, "New puzzle like this", () => sitting.send("new")],
    isListed && [
      SlidersHorizontal,
      "Another size or difficulty",
      () => location.assign(`#/kind/${view.kind}`),
    ],
    [RotateCcw, "Restart", () => sitting.send("restart")],
    view.status === "playing" && [Eye, "Show the solution", () => sitting.send("solve")],
    // A saved page has no address that anyone else could open.
    location.protocol !== "file:" && [Share2, "Share this puzzle", onShare],
    [Download, "Download this game", sitting.download],
    [SunMoon, "Switch light and dark", toggleTheme],
  ];
  const choose = (act: () => void): void => {
    onClose();
    act();
  };
  return (
    <Dialog title="This game" onClose={onClose}>
      <div class="menu">
        {items
          .filter((item) => item !== false)
          .map(([Icon, label, act]) => (
            <button type="button" class="plain" key={label} onClick={() => choose(act)}>
              <Icon aria-hidden="true" /> {label}
            </button>
          ))}
      </div>
      <p class="quiet">{view.details.join(" · ")}</p>
    </Dialog>
  );
}
