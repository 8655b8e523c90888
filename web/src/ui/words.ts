/** `killer-sudoku` as `Killer Sudoku`. */
export function titled(name: string): string {
  return name.replaceAll("-", " ").replace(/(^| )\S/g, (start) => start.toUpperCase());
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** `9x9` with a true times sign. */
export function typesetSizes(words: string): string {
  return words.replace(/\b(\d+)x(\d+)\b/g, "$1×$2");
}

/** `3:07`, or `1:03:07`. */
export function clock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (count: number): string => `${count}`.padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** The player's own date, as `2026-01-31`. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
