#!/usr/bin/env bash
# Draws the pictures of docs/genres.md, docs/printing.md and docs/books.md.
# ENGINE names a binary to use instead of building one.
set -euo pipefail
cd "$(dirname "$0")/.."

engine() {
    if [ -n "${ENGINE:-}" ]; then "$ENGINE" "$@"; else cargo run --quiet --release -- "$@"; fi
}

folder=docs/images/gallery
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
mkdir -p "$folder"

for kind in $(engine list | cut -d' ' -f1); do
    size=(6x6)
    answers=(--answers)
    case $kind in
    grid) continue ;;
    # Their answers are moves, not pictures.
    slider | rush-hour | klotski | sokoban | peg-solitaire | lights-out) size=() answers=() ;;
    missing-number) size=(3x3) ;;
    futoshiki | skyscrapers) size=(5x5) ;;
    esac
    engine generate "$kind" "${size[@]}" --seed 1 |
        engine render - --bare "${answers[@]}" --split -o "$scratch/$kind.svg"
    mv "$scratch/$kind-001.svg" "$folder/$kind.svg"
    [ ${#answers[@]} = 0 ] || mv "$scratch/$kind-answers-001.svg" "$folder/$kind-answer.svg"
done

engine generate missing-number 3x3 --operators +- --count 6 --seed 1 |
    engine render - --title "Number squares" --name-line -o "$folder/sheet.svg"

engine render boards/books/sampler.pz --dpi 72 -o "$scratch/book.png"
mv "$scratch/book-012.png" "$folder/book-rules.png"
mv "$scratch/book-013.png" "$folder/book-puzzles.png"
mv "$scratch/book-042.png" "$folder/book-answers.png"
