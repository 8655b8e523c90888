"""puzzlekit's CP-SAT models, with one worker, on puzzles as `engine convert --json` prints them.

`puzzlekit_pencil.py FILE SECONDS` prints a line of JSON for each: the seconds to solve it and then
fail with that answer forbidden, or null if puzzlekit cannot state it or prove it unique.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import puzzlekit
from ortools.sat.python import cp_model

# For each genre: puzzlekit's name, our field of clues, and its field of the answer's variables.
GENRES = {
    "slitherlink": ("slitherlink", "number", "arc_vars"),
    "masyu": ("masyu", "pearl", "arc_vars"),
    "yajilin": ("yajilin", "arrow", "arc_vars"),
    "country-road": ("country_road", "number", "arc_vars"),
    "akari": ("akari", "wall", "x"),
    "norinori": ("norinori", "", "x"),
    "nurimisaki": ("nurimisaki", "cape", "is_white"),
    "kurodoko": ("kuromasu", "number", "x"),
    "shikaku": ("shikaku", "number", "x"),
    "sudoku": ("sudoku", "board", "x"),
}
SPELLINGS = {
    "masyu": str.maketrans("o*", "wb"),
    "yajilin": str.maketrans("^v<>?", "nswex"),
    "akari": str.maketrans("?", "x"),
}


def arguments(puzzle: dict[str, Any]) -> dict[str, Any]:
    height, width = map(int, puzzle["size"].split("x"))
    clues = puzzle.get(GENRES[puzzle["kind"]][1], {})
    found: dict[str, Any] = {"num_rows": height, "num_cols": width}
    if "rooms" in puzzle:
        found["region_grid"] = puzzle["rooms"]
        # A room's number goes in its first cell.
        clues = [[clues.pop(room, None) for room in row] for row in puzzle["rooms"]]
    spelling = SPELLINGS.get(puzzle["kind"], {})
    grid = [["-" if it is None else str(it).translate(spelling) for it in row] for row in clues]
    return found | {"grid": grid}


def prove(puzzle: dict[str, Any], seconds: float) -> float | None:
    """The time leaves out building the model, which Python would dominate."""
    name, _, answer = GENRES[puzzle["kind"]]
    try:
        peer = puzzlekit.solver(name, arguments(puzzle))
        peer._add_constr()
    except ValueError:
        return None
    model, solver = peer.model, cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    start = time.process_time()
    if solver.solve(model) != cp_model.OPTIMAL:
        return None
    spent = time.process_time() - start
    changes = []
    for place, variable in getattr(peer, answer).items():
        # Some models have spare arcs that lead off the board.
        if answer == "arc_vars" and not all(end in peer.node_active for end in place):
            continue
        changes.append(model.new_bool_var(""))
        model.add(variable != solver.value(variable)).only_enforce_if(changes[-1])
    model.add_bool_or(changes)
    start = time.process_time()
    is_unique = solver.solve(model) == cp_model.INFEASIBLE
    return spent + time.process_time() - start if is_unique else None


if __name__ == "__main__":
    for line in Path(sys.argv[1]).read_text().splitlines():
        print(json.dumps(prove(json.loads(line), float(sys.argv[2]))))
