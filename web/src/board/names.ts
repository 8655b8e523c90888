// The engine names cells `B4`, links `B4-B5` and borders `B4.right`.

export type Place = { row: number; column: number };

/** An edge starts at its upper or left end: a cell for a link, a corner for a border. */
export type EdgePlace = Place & { kind: "link" | "border"; vertical: boolean };

export function cellAt(name: string): Place {
  let [row, at] = [0, 0];
  for (; name.charCodeAt(at) >= 65; at++) row = row * 26 + name.charCodeAt(at) - 64;
  return { row: row - 1, column: Number.parseInt(name.slice(at), 10) - 1 };
}

export function rowName(row: number): string {
  const rest = row < 26 ? "" : rowName(Math.floor(row / 26) - 1);
  return rest + String.fromCharCode(65 + (row % 26));
}

export function cellName({ row, column }: Place): string {
  return `${rowName(row)}${column + 1}`;
}

export function edgeAt(name: string): EdgePlace {
  const [first = "", second = ""] = name.split(/[-.]/);
  const { row, column } = cellAt(first);
  if (name.includes("-")) {
    return { kind: "link", vertical: cellAt(second).column === column, row, column };
  }
  return {
    kind: "border",
    vertical: second === "left" || second === "right",
    row: row + Number(second === "bottom"),
    column: column + Number(second === "right"),
  };
}
