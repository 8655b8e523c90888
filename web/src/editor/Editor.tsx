import { redo, undo } from "@codemirror/commands";
import {
  ArrowLeft,
  Download,
  FilePlus2,
  FolderOpen,
  type LucideIcon,
  Play,
  Redo2,
  Share2,
  Sparkles,
  TriangleAlert,
  Undo2,
} from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { editor } from "../engine/editor";
import { Share } from "../share/Share";
import * as store from "../storage/store";
import { Busy } from "../ui/Busy";
import { IconButton } from "../ui/IconButton";
import { useValue } from "../ui/observable";
import { ThemeButton, useTitle } from "../ui/Page";
import { titled, typesetSizes } from "../ui/words";
import { Canvas } from "./Canvas";
import * as dialogs from "./dialogs";
import { Hand } from "./hand";
import { Source } from "./Source";
import { Toolbox } from "./Toolbox";
import { Findings, Headline } from "./Verdict";
import { Workbench } from "./workbench";
import "./editor.css";

const DIALOGS = {
  New: [FilePlus2, dialogs.New],
  Open: [FolderOpen, dialogs.Open],
  Generate: [Sparkles, dialogs.Generate],
  Download: [Download, dialogs.Download],
  Share: [Share2, ({ bench, onClose }) => <Share text={bench.caret.text} onClose={onClose} />],
} satisfies Record<string, [LucideIcon, (props: dialogs.Props) => JSX.Element]>;

type Asking = keyof typeof DIALOGS;

function tryOut(text: string | undefined): void {
  store.write("trial", text);
  location.assign("#/try");
}

/** The setter's screen. A `link` is opened in place of the draft, which undo brings back. */
export function Editor({ link }: { link: string }): JSX.Element {
  const bench = useMemo(() => new Workbench(), []);
  const [asking, setAsking] = useState<Asking>();
  const [pane, setPane] = useState("board");
  const [reading, shown] = [useValue(bench.reading), useValue(bench.shown)];
  useTitle("Set a puzzle");
  useLayoutEffect(() => {
    if (link) void bench.open(new Blob([`#${link}`]));
    history.replaceState(null, "", "#/edit");
    return () => bench.close();
  }, []);
  const onDrop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    void bench.open(file);
  };
  const place = reading && reading.count > 1 && `puzzle ${reading.number} of ${reading.count}`;
  const caption = [shown && titled(shown.kind), shown && typesetSizes(shown.size), place].filter(
    Boolean,
  );
  const Asked = asking && DIALOGS[asking][1];
  return (
    <div
      class="editor"
      onDragOverCapture={(event) => event.preventDefault()}
      onDropCapture={onDrop}
    >
      <header class="bar">
        <a class="button icon" href="#/" aria-label="All puzzles" title="All puzzles">
          <ArrowLeft aria-hidden="true" />
        </a>
        <div class="heading">
          <h1>Set a puzzle</h1>
          <p>{caption.join(" · ")}</p>
        </div>
        <IconButton icon={Undo2} label="Undo" onClick={() => undo(bench.view)} />
        <IconButton icon={Redo2} label="Redo" onClick={() => redo(bench.view)} />
        <ThemeButton />
        <nav class="tools" aria-label="Puzzle">
          {Object.entries(DIALOGS).map(([name, [Icon]]) => (
            <button type="button" key={name} onClick={() => setAsking(name as Asking)}>
              <Icon aria-hidden="true" /> {name}
            </button>
          ))}
          <button
            type="button"
            class="try"
            disabled={!reading?.puzzle}
            onClick={() => tryOut(reading?.puzzle?.text)}
          >
            <Play aria-hidden="true" /> Test play
          </button>
        </nav>
      </header>
      <main class={`shows-${pane}`}>
        <div class="segments">
          {["board", "text"].map((name) => (
            <button
              type="button"
              key={name}
              aria-pressed={pane === name}
              onClick={() => setPane(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <Headline bench={bench} />
        <Source bench={bench} />
        <Bench bench={bench} onGenerate={() => setAsking("Generate")} />
        <Work bench={bench} />
      </main>
      {Asked && <Asked bench={bench} onClose={() => setAsking(undefined)} />}
    </div>
  );
}

function Bench({ bench, onGenerate }: { bench: Workbench; onGenerate(): void }): JSX.Element {
  const hand = useMemo(() => new Hand(bench), [bench]);
  const [isOverlaid, setOverlaid] = useState(true);
  const [reading, shown] = [useValue(bench.reading), useValue(bench.shown)];
  const { judgement } = useValue(bench.finding);
  const empty = (): unknown => bench.change("Working", (caret) => editor.ask("empty", caret));
  return (
    <>
      <div class={`easel ${reading?.puzzle ? "" : "stale"}`}>
        {shown?.picture && (
          <Canvas
            bench={bench}
            hand={hand}
            picture={shown.picture}
            judgement={isOverlaid ? judgement : undefined}
          />
        )}
        {shown && !shown.picture && (
          <div class="empty">
            <p>These rules have no board yet.</p>
            <button type="button" class="primary" onClick={onGenerate}>
              Generate one
            </button>
            <button type="button" onClick={empty}>
              Begin with an empty one
            </button>
          </div>
        )}
      </div>
      <div class="side">
        {shown?.picture && <Toolbox hand={hand} tools={shown.tools} />}
        {shown?.picture && (
          <Findings bench={bench} isOverlaid={isOverlaid} onOverlay={setOverlaid} />
        )}
        {shown && (
          <details>
            <summary>The rules, as players read them</summary>
            <ul class="rules">
              {shown.rules.map((rule) => (
                <li key={rule}>{rule}</li>
              ))}
            </ul>
          </details>
        )}
      </div>
    </>
  );
}

function Work({ bench }: { bench: Workbench }): JSX.Element {
  const [job, remark] = [useValue(bench.job), useValue(bench.remark)];
  return (
    <div class="toast">
      {job && <Busy job={job} onStop={() => editor.stop()} />}
      <div role="alert">
        {remark && (
          <p class="remark">
            <TriangleAlert aria-hidden="true" /> {remark}
          </p>
        )}
      </div>
    </div>
  );
}
