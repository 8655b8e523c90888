import address from "virtual:standalone";
import { Check, Copy, FileDown, PencilRuler, Send } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { wordsOf } from "../engine/client";
import { player } from "../engine/player";
import type { Parcel } from "../engine/types";
import { Busy } from "../ui/Busy";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { useAnswer } from "../ui/useAnswer";
import { fileName, nameOf } from "./names";
import "./share.css";

/** The ways to give someone the puzzles of a `.pz` text. */
export function Share({ text, onClose }: { text: string; onClose(): void }): JSX.Element {
  const { value: parcel, error } = useAnswer(() => player.ask("share", text), [text]);
  const count = parcel?.puzzles.length ?? 1;
  return (
    <Dialog
      title={count > 1 ? `Share these ${count} puzzles` : "Share this puzzle"}
      onClose={onClose}
    >
      <div class="share">
        {parcel && <Ways parcel={parcel} />}
        {error !== undefined && <p role="alert">{wordsOf(error)}</p>}
        {!parcel && error === undefined && (
          <Busy job={{ task: "Packing" }} onStop={() => player.stop()} />
        )}
      </div>
    </Dialog>
  );
}

/** The page that plays offline, with these puzzles in it. */
async function standalone({ puzzles }: Parcel): Promise<string> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new Error("The file could not be made. Check your connection.");
  // With every `<` escaped, no text can end the element that holds it.
  const json = JSON.stringify(puzzles).replaceAll("<", "\\u003c");
  return (await response.text()).replace('id="puzzles">[]', () => `id="puzzles">${json}`);
}

function Ways({ parcel }: { parcel: Parcel }): JSX.Element {
  const [said, setSaid] = useState("");
  const { link, puzzles } = parcel;
  const [first] = puzzles;
  const url = link && new URL(link, location.href).href;
  const attempt = (act: () => Promise<unknown>, success: string) => (): unknown =>
    act().then(
      () => setSaid(success),
      (error) => setSaid(wordsOf(error)),
    );
  const copy = async (): Promise<void> => {
    if (!navigator.clipboard) throw new Error("Select the link above, and copy it.");
    await navigator.clipboard.writeText(url ?? "");
  };
  const save = async (): Promise<void> =>
    download(
      `${puzzles.length > 1 ? "puzzles" : fileName(first)}.html`,
      await standalone(parcel),
      "text/html",
    );
  return (
    <>
      {url ? (
        <>
          <label>
            <span class="quiet">
              The whole puzzle is in this link, without its solution or your moves.
            </span>
            <input readOnly value={url} onFocus={({ currentTarget }) => currentTarget.select()} />
          </label>
          <div class="ways">
            <button type="button" class="primary" onClick={attempt(copy, "Copied.")}>
              {said === "Copied." ? <Check aria-hidden="true" /> : <Copy aria-hidden="true" />} Copy
              the link
            </button>
            {"share" in navigator && (
              <button
                type="button"
                onClick={attempt(() => navigator.share({ url, title: first && nameOf(first) }), "")}
              >
                <Send aria-hidden="true" /> Send
              </button>
            )}
          </div>
        </>
      ) : (
        <p>This is too large for a link, but a file can hold it.</p>
      )}
      <button type="button" onClick={attempt(save, "Saved.")}>
        <FileDown aria-hidden="true" /> Save a page that plays offline
      </button>
      {link && location.hash !== "#/edit" && (
        <a class="button" href={`#/edit/${link.slice(1)}`}>
          <PencilRuler aria-hidden="true" /> Open in the editor
        </a>
      )}
      <p class="quiet" role="status">
        {said}
      </p>
    </>
  );
}
