// Small puzzles that the tests know by heart.

/** Its solution is 1234, 3412, 2143, 4321. */
export const SUDOKU = `puzzle sudoku
size 4x4
board {
  1 2 _ _
  _ _ 1 2
  2 1 4 3
  4 3 2 1
}`;

/** Its solution is the top row and the left column. */
export const NONOGRAM = `puzzle nonogram
size 3x3
left {
  3
  1
  1
}
top {
  3
  1
  1
}`;

/** Its loop is the frame. */
export const SLITHERLINK = `puzzle slitherlink
number {
  2 2
  2 2
}`;

export const SLIDER = `puzzle slider
board {
  1 2 3
  4 5 6
  # 7 8
}`;

export const MINES = `puzzle mines
layout {
  * . . .
  . . . .
  . . . *
}`;
