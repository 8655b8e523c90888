// What the editor's buttons ask before they act. Each closes at once, and its job shows on the board.

import regular from "dejavu-fonts-ttf/ttf/DejaVuSans.ttf?url";
import bold from "dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf?url";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { editor } from "../engine/editor";
import type { Difficulty, Printing } from "../engine/types";
import { useCatalogue, useListing } from "../gallery/catalogue";
import { fileName } from "../share/names";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { notify } from "../ui/Notices";
import { titled } from "../ui/words";
import { fromBase64, toBase64 } from "./bytes";
import type { Workbench } from "./workbench";

export type Props = { bench: Workbench; onClose(): void };

type FormProps = {
  title: string;
  onClose(): void;
  onSubmit(data: FormData): void;
  children: ComponentChildren;
};

/** The data has the name and value of the button that was pressed too. */
function Form({ title, onClose, onSubmit, children }: FormProps): JSX.Element {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSubmit(new FormData(event.target as HTMLFormElement, event.submitter));
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="form" onSubmit={submit}>
        {children}
      </form>
    </Dialog>
  );
}

const freshSeed = (): number => Math.floor(Math.random() * 2 ** 32);

export function New({ bench, onClose }: Props): JSX.Element {
  const catalogue = useCatalogue();
  const [kind, setKind] = useState(bench.shown.value?.kind);
  const listing = catalogue?.find((it) => it.kind === kind) ?? catalogue?.[0];
  const begin = (data: FormData): unknown =>
    bench.change("Generating", () =>
      editor.ask("begin", {
        kind: listing?.kind ?? "",
        size: `${data.get("size")}`,
        seed: freshSeed(),
      }),
    );
  return (
    <Form title="A new puzzle" onClose={onClose} onSubmit={begin}>
      <label>
        Kind
        <select
          value={listing?.kind}
          onChange={({ currentTarget }) => setKind(currentTarget.value)}
        >
          {catalogue?.map(({ kind }) => (
            <option key={kind} value={kind}>
              {titled(kind)}
            </option>
          ))}
        </select>
      </label>
      <label>
        Size, rows first
        <input
          key={listing?.kind}
          name="size"
          defaultValue={listing?.usual_size}
          pattern="\d+(x\d+)?"
          required
        />
      </label>
      <p class="quiet">Undo brings back the text that you have now.</p>
      <button type="submit" class="primary" disabled={!listing}>
        Begin
      </button>
    </Form>
  );
}

export function Open({ bench, onClose }: Props): JSX.Element {
  const openFile = (file: File | undefined): void => {
    if (file) void bench.open(file);
    onClose();
  };
  return (
    <Form
      title="Open a puzzle"
      onClose={onClose}
      onSubmit={(data) => bench.open(new Blob([data.get("text") ?? ""]))}
    >
      <p class="quiet">
        A .pz file, a link of ours, of puzz.link or of f-puzzles, one of Tatham's game IDs, a grid
        from a spreadsheet, Sokoban levels, a mines layout, or a PNG picture for a nonogram.
      </p>
      <label>
        From a file
        <input type="file" onChange={({ currentTarget }) => openFile(currentTarget.files?.[0])} />
      </label>
      <label>
        Or paste it here
        <textarea name="text" rows={5} spellcheck={false} required />
      </label>
      <button type="submit" class="primary">
        Open
      </button>
    </Form>
  );
}

const TIERS: Difficulty[] = ["easy", "medium", "hard", "extreme"];

export function Generate({ bench, onClose }: Props): JSX.Element {
  const tiers = useListing(bench.shown.value?.kind)?.tiers ?? TIERS;
  const generate = (data: FormData): unknown => {
    const difficulty = TIERS.find((tier) => tier === data.get("tier")) ?? null;
    const wish = { difficulty, keeps: data.has("keeps"), seed: freshSeed() };
    return bench.change("Generating", (caret) =>
      editor.ask("generate", [caret, wish], bench.onProgress),
    );
  };
  return (
    <Form title="Generate from these rules" onClose={onClose} onSubmit={generate}>
      <fieldset class="chips">
        <legend>Difficulty</legend>
        {["any", ...tiers].map((tier) => (
          <label class="chip" key={tier}>
            <input type="radio" name="tier" value={tier} defaultChecked={tier === "any"} />
            {tier}
          </label>
        ))}
      </fieldset>
      <label class="check">
        <input type="checkbox" name="keeps" /> Keep my givens and clues, and add what they lack
      </label>
      <button type="submit" class="primary">
        Generate
      </button>
    </Form>
  );
}

async function fetchFont(address: string): Promise<string> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new Error("The fonts could not be loaded. Check your connection.");
  return toBase64(await response.blob());
}

export function Download({ bench, onClose }: Props): JSX.Element {
  const { text } = bench.caret;
  const name = fileName(bench.shown.value);
  const print = async (printing: Printing, ending: string, type: string): Promise<void> => {
    const fonts = await Promise.all([fetchFont(regular), fetchFont(bold)]);
    const { file, warnings } = await editor.ask(
      "print",
      { text, printing, fonts },
      bench.onProgress,
    );
    download(`${name}.${ending}`, fromBase64(file), type);
    for (const warning of warnings) notify({ text: warning });
  };
  const save = (data: FormData): unknown => {
    const sheet = { letter: data.get("paper") === "letter", answers: data.has("answers") };
    if (data.get("as") === "pz") return download(`${name}.pz`, text);
    return bench.run("Printing", () =>
      data.get("as") === "svg"
        ? print("svg", "svg", "image/svg+xml")
        : print({ sheet }, "pdf", "application/pdf"),
    );
  };
  return (
    <Form title="Download" onClose={onClose} onSubmit={save}>
      <button type="submit" name="as" value="pz">
        The text, as a .pz file
      </button>
      <button type="submit" name="as" value="svg">
        The board, as an SVG picture
      </button>
      <fieldset class="chips">
        <legend>To print</legend>
        <label class="chip">
          <input type="radio" name="paper" value="a4" defaultChecked /> A4
        </label>
        <label class="chip">
          <input type="radio" name="paper" value="letter" /> Letter
        </label>
        <label class="check">
          <input type="checkbox" name="answers" /> With answers
        </label>
      </fieldset>
      <button type="submit" name="as" value="pdf">
        A sheet, as PDF
      </button>
    </Form>
  );
}
