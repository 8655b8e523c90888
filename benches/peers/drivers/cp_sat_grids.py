"""CP-SAT, with one worker, on a puzzle as `engine convert --json` prints it.

`cp_sat_grids.py FILE SECONDS` prints its `seconds`, `status` and `solution` as JSON. There is a
Boolean for each cell and value. It knows sudokus (with cages, sums and sandwiches), nonograms,
star battles and yin-yang, and fails on anything else.
"""

import json
import re
import sys
import time
from collections import defaultdict
from itertools import combinations, pairwise, product
from math import isqrt
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

Cell = tuple[int, int]
Puzzle = dict[str, Any]


class Grid:
    def __init__(self, puzzle: Puzzle) -> None:
        self.height, self.width = map(int, puzzle["size"].split("x"))
        self.rows = [[(r, c) for c in range(self.width)] for r in range(self.height)]
        self.columns = [list(column) for column in zip(*self.rows, strict=True)]
        self.cells = [cell for row in self.rows for cell in row]
        self.model = cp_model.CpModel()
        self.value: dict[Cell, Any] = {}
        # The linear relaxation pays only for long sums and for circuits.
        self.linearization_level = 0

    def flag(self) -> Any:
        return self.model.new_bool_var("")

    def use_two_values(self) -> None:
        self.value = {cell: self.flag() for cell in self.cells}

    def total(self, cells: list[Cell]) -> Any:
        return sum(self.value[cell] for cell in cells)

    def regions(self, labels: list[list[str]]) -> dict[str, list[Cell]]:
        regions = defaultdict(list)
        for r, c in self.cells:
            regions[labels[r][c]].append((r, c))
        return regions

    def windows(self) -> list[list[Cell]]:
        corners = product(range(self.height - 1), range(self.width - 1))
        return [[(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in corners]


def sudoku(grid: Grid, puzzle: Puzzle) -> None:
    model, digits, box = grid.model, range(1, grid.width + 1), isqrt(grid.width)
    if box * box != grid.width:
        sys.exit("only square boxes are modelled")
    holds = {(cell, digit): grid.flag() for cell in grid.cells for digit in digits}
    for cell in grid.cells:
        model.add_exactly_one(holds[cell, digit] for digit in digits)
        grid.value[cell] = sum(digit * holds[cell, digit] for digit in digits)
    boxes = grid.regions([[f"{r // box} {c // box}" for r, c in row] for row in grid.rows])
    for house, digit in product([*grid.rows, *grid.columns, *boxes.values()], digits):
        model.add_exactly_one(holds[cell, digit] for cell in house)

    def choose_digits(cells: list[Cell], pool: range, total: int) -> Any:
        """A flag that makes the cells hold one set of digits with that total."""
        sets = {it: grid.flag() for it in combinations(pool, len(cells)) if sum(it) == total}
        is_chosen = grid.flag()
        model.add_exactly_one([~is_chosen, *sets.values()])
        for digit in digits if cells else []:
            is_in_set = sum(flag for it, flag in sets.items() if digit in it)
            is_held = sum(holds[cell, digit] for cell in cells)
            model.add(is_held == is_in_set).only_enforce_if(is_chosen)
        return is_chosen

    for label, cage in grid.regions(puzzle["cages"]).items() if "cages" in puzzle else []:
        model.add(choose_digits(cage, digits, puzzle["total"][label]) == 1)
    for rule in puzzle.get("rules", "").splitlines():
        if found := re.fullmatch(r"sum\(\[(.*)\]\) == (\d+)", rule):
            cells = [(ord(it[0]) - ord("A"), int(it[1:]) - 1) for it in found[1].split(", ")]
            model.add(grid.total(cells) == int(found[2]))
            grid.linearization_level = 2
        elif found := re.fullmatch(r"sandwich\((rows|columns)\[(\d+)\], (\d+)\)", rule):
            line = (grid.rows if found[1] == "rows" else grid.columns)[int(found[2]) - 1]
            spans = []
            for first, last in combinations(range(len(line)), 2):
                spans.append(choose_digits(line[first + 1 : last], digits[1:-1], int(found[3])))
                for end in line[first], line[last]:
                    model.add_bool_or([~spans[-1], holds[end, digits[0]], holds[end, digits[-1]]])
            model.add_exactly_one(spans)
        else:
            sys.exit(f"no model for {rule}")


def nonogram(grid: Grid, puzzle: Puzzle) -> None:
    """A Boolean for each place of each run."""
    grid.use_two_values()
    for line, runs in zip(grid.rows + grid.columns, puzzle["left"] + puzzle["top"], strict=True):
        slack = len(line) - sum(runs) - len(runs) + 1
        shifts = [[grid.flag() for _ in range(slack + 1)] for _ in runs]
        covers = defaultdict(list)
        for index, (run, flags) in enumerate(zip(runs, shifts, strict=True)):
            grid.model.add_exactly_one(flags)
            for start, flag in enumerate(flags, sum(runs[:index]) + index):
                for cell in line[start : start + run]:
                    covers[cell].append(flag)
        for earlier, later in pairwise(shifts):
            for shift, flag in enumerate(earlier):
                grid.model.add_bool_or([~flag, *later[shift:]])
        for cell in line:
            grid.model.add_exactly_one([~grid.value[cell], *covers[cell]])


def star_battle(grid: Grid, puzzle: Puzzle) -> None:
    grid.use_two_values()
    for group in [*grid.rows, *grid.columns, *grid.regions(puzzle["areas"]).values()]:
        grid.model.add(grid.total(group) == puzzle.get("stars", 1))
    for window in grid.windows():
        grid.model.add_at_most_one(grid.value[cell] for cell in window)


def yin_yang(grid: Grid, _: Puzzle) -> None:
    """One circuit along the line between the colours, with black on its right.

    The whole rim is one node, so the line may run from rim to rim, once.
    """
    grid.use_two_values()
    grid.linearization_level = 1
    nodes = {window[3]: node for node, window in enumerate(grid.windows(), 1)}
    arcs = [(node, node, grid.flag()) for node in range(len(nodes) + 1)]
    for r, c in grid.cells:
        # A neighbour, and the corners that the line joins when this cell is the black one.
        for other, tail in ((r, c + 1), (r, c + 1)), ((r + 1, c), (r + 1, c + 1)):
            if other not in grid.value:
                continue
            head = (r + 1, c + 1) if other == tail else other
            for black, white, ends in ((r, c), other, (tail, head)), (other, (r, c), (head, tail)):
                arc, sides = grid.flag(), [grid.value[black], ~grid.value[white]]
                grid.model.add_bool_and(sides).only_enforce_if(arc)
                grid.model.add_bool_or([arc, *(~side for side in sides)])
                arcs.append((nodes.get(ends[0], 0), nodes.get(ends[1], 0), arc))
    grid.model.add_circuit(arcs)
    for window in grid.windows():
        grid.model.add_linear_constraint(grid.total(window), 1, 3)


MODELS = {
    "sudoku": sudoku,
    "killer-sudoku": sudoku,
    "nonogram": nonogram,
    "star-battle": star_battle,
    "yin-yang": yin_yang,
}


class UpToTwo(cp_model.CpSolverSolutionCallback):
    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.grid = grid
        self.found: list[list[list[int]]] = []

    def on_solution_callback(self) -> None:
        self.found.append(
            [[self.value(self.grid.value[it]) for it in row] for row in self.grid.rows]
        )
        if len(self.found) == 2:
            self.stop_search()


def solve(puzzle: Puzzle, seconds: float) -> dict[str, object]:
    """The time leaves out building the model, which Python would dominate."""
    grid = Grid(puzzle)
    MODELS[puzzle["kind"]](grid, puzzle)
    for r, row in enumerate(puzzle.get("board", [])):
        for c, given in enumerate(row):
            if given is not None:
                grid.model.add(grid.value[r, c] == given)
    solver, solutions = cp_model.CpSolver(), UpToTwo(grid)
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.linearization_level = grid.linearization_level
    solver.parameters.max_time_in_seconds = seconds
    start = time.process_time()
    is_complete = solver.solve(grid.model, solutions) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    count = len(solutions.found)
    status = ["unsolvable", "unique", "multiple"][count] if is_complete or count == 2 else "timeout"
    solution = solutions.found[0] if count else None
    return {"seconds": time.process_time() - start, "status": status, "solution": solution}


if __name__ == "__main__":
    print(json.dumps(solve(json.loads(Path(sys.argv[1]).read_text()), float(sys.argv[2]))))
