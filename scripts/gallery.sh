#!/usr/bin/env bash
# Draws the pictures of docs/printing.md. ENGINE names a binary to use instead of building one.
set -euo pipefail
cd "$(dirname "$0")/.."

engine() {
    if [ -n "${ENGINE:-}" ]; then "$ENGINE" "$@"; else cargo run --quiet --release -- "$@"; fi
}

folder=docs/images/gallery
mkdir -p "$folder"

# picture NAME: the puzzle on standard input, with nothing around it.
picture() {
    engine render - --bare -o "$folder/$1.svg"
}

for kind in slider mines missing-number sudoku sudoku-x jigsaw-sudoku killer-sudoku calcudoku \
    futoshiki skyscrapers kakuro binairo star-battle nonogram yin-yang; do
    engine generate "$kind" --seed 1 | picture "$kind"
done

# answered NAME: the same, above its answer.
answered() {
    engine render - --bare --answers -o "$folder/$1.svg"
}

for genre in slitherlink masyu yajilin country-road numberlink hashi nurikabe heyawake lits akari \
    tapa norinori nurimisaki kurodoko hitori tents shikaku fillomino ripple-effect; do
    engine generate "$genre" 7x7 --seed 1 | answered "$genre"
done

answered suguru <<'PUZZLE'
puzzle suguru
size 6x6
rooms {
  a a b b b b
  c a a b d d
  c c a e d d
  f c e e d g
  f f h h h g
  f i i h h g
}
board {
  3 _ _ 3 4 _
  _ 2 _ _ _ _
  3 _ _ _ _ _
  _ _ _ _ _ _
  _ _ _ _ _ 1
  _ _ _ _ _ _
}
PUZZLE

picture position <<'PUZZLE'
puzzle mines
mines 6
board {
  0 0 1 _ _
  1 1 2 _ _
  _ _ 2 _ _
  _ _ _ _ _
  _ _ _ _ _
}
PUZZLE

engine generate - --seed 1 <<'PUZZLE' | picture variant
puzzle sudoku
size 6x6
rules {
  thermometer([A1, B1, C2, C3])
  arrow(F6, [E6, D5, D4])
  cage([E1, E2, F1], 11)
  sandwich(D1..D6, 5)
  black_dot(A5, B5)
  white_dot(F3, F4)
}
PUZZLE

engine generate missing-number 3x3 --count 6 --seed 1 |
    engine render - --title "Number squares" -o "$folder/sheet.svg"
