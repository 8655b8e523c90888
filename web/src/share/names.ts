import { titled } from "../ui/words";

type Named = { kind: string; title: string | null };

export function nameOf({ kind, title }: Named): string {
  return title ?? titled(kind);
}

/** A name that every file system takes, with no ending. */
export function fileName(puzzle: Named | null | undefined): string {
  const words = (puzzle?.title ?? puzzle?.kind ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 60) ?? "puzzle";
}
