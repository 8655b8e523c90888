// Generated from the Rust by `cargo test --lib typescript`. Do not edit.

/**
 * Which inputs are worth a button just now.
 */
export type Abilities = { undo: boolean, redo: boolean, erase: boolean, candidates: boolean, odds: boolean,
/**
 * Whether a drag plays, and so is not free to move the board about.
 */
drag: boolean, };

export type Best = { class: string, milliseconds: number, };

export type Button = "left" | "middle" | "right";

/**
 * A text, and a line of the puzzle in it that is meant.
 */
export type Caret = { text: string, line: number, };

export type CellClue = {
/**
 * Usually one number, or `?`. Up to four share a cell, as in Tapa.
 */
texts: Array<string>,
/**
 * What the text stands on, such as a white circle or a shaded cell.
 */
on: Icon | null, arrow: Compass | null, };

export type Change = { "write": string } | "cycle" | "erase";

/**
 * The labels of the buttons that send `Input::Choice`.
 */
export type Choices = { "menu": Array<string> } | { "values": Array<string> } | { "pencil_marks": Array<string> };

/**
 * Towards a side or a corner of a cell.
 */
export type Compass = "up" | "up_right" | "right" | "down_right" | "down" | "down_left" | "left" | "up_left";

export type Cursor = { "cell": string } | { "corner": string } | { "edge": string };

export type Daily = { date: string, kind: string, size: string, difficulty: Difficulty, };

/**
 * The hardest reasoning that a puzzle needs; for a slider, how far it is from its goal.
 */
export type Difficulty = "easy" | "medium" | "hard" | "extreme";

/**
 * One of the four ways to step from a square to a square beside it.
 */
export type Direction = "up" | "down" | "left" | "right";

export type Draft = { kind: string, title: string | null, size: string, rules: Array<string>,
/**
 * A template has none.
 */
picture: Picture | null, tools: Array<Tool>,
/**
 * The puzzle as a player gets it.
 */
text: string,
/**
 * It changes whenever the verdict might.
 */
key: string, };

/**
 * The two sorts of line that pencil puzzles draw.
 */
export type EdgeKind = "link" | "border";

export type Edit = {
/**
 * A place among the board's tools.
 */
tool: number,
/**
 * In the order in which they were pointed at.
 */
cells: Array<string>, change: Change, };

/**
 * Each has the name of its request.
 */
export type EditorReply = { "name": "read", "value": Reading } | { "name": "judge", "value": Judgement | null } | { "name": "edit", "value": string } | { "name": "adopt", "value": string } | { "name": "empty", "value": string } | { "name": "generate", "value": string } | { "name": "begin", "value": string } | { "name": "import", "value": string } | { "name": "print", "value": { file: string, warnings: Array<string>, } };

/**
 * Files cross in base64.
 */
export type EditorRequest = { "name": "read", "value": Caret } | { "name": "judge", "value": [Caret, boolean] } | { "name": "edit", "value": [Caret, Edit] } | { "name": "adopt", "value": [Caret, string] } | { "name": "empty", "value": Caret } | { "name": "generate", "value": [Caret, Wish] } | { "name": "begin", "value": { kind: string, size: string, seed: number, } } | { "name": "import", "value": string } | { "name": "print", "value": { text: string, printing: Printing, fonts: [string, string], } };

/**
 * What a session needs of the world outside it.
 */
export type Effect = "autosave" | { "save": Save } | "new_game" | { "won": { milliseconds: number, } } | { "finished": Outcome } | "choose_game" | "quit";

/**
 * One small puzzle at three moments of its solution.
 */
export type Example = { start: Picture, midway: Picture, solved: Picture, };

/**
 * The layers of one cell, from the bottom up. Most cells have none, so each may be left out.
 */
export type Face = { ground?: Ground,
/**
 * A picture that is part of the puzzle.
 */
fixed?: Icon,
/**
 * The picture of the cell's value.
 */
icon?: Icon,
/**
 * The cell's value, if it is spelt out.
 */
text?: string, clue?: CellClue,
/**
 * The player's note that a clue's cell is not shaded.
 */
ringed?: boolean, };

/**
 * What the player does, by which the gallery groups its kinds.
 */
export type Family = "numbers" | "shading" | "lines" | "moves";

/**
 * A fault to underline. Lines and columns count from 1, and columns and lengths in characters.
 */
export type Fault = { line: number, column: number, length: number, message: string, advice: string | null,
/**
 * What to put in place of the underlined text.
 */
fix: string | null, };

/**
 * A number with its name: `Moves` and `12`.
 */
export type Figure = { label: string, value: string, };

export type Fill = "white" | "grey" | "black";

export type Frame = { view: View,
/**
 * None if the board looks as it did in the last frame.
 */
picture: Picture | null, effects: Array<Effect>,
/**
 * Only the first frame of a game has one.
 */
introduction: Introduction | null,
/**
 * None if the game has not changed.
 */
saved: Saved | null,
/**
 * The slow work that has to come next.
 */
task: string | null, };

export type GameRecord = {
/**
 * The player's own date when the game ended.
 */
day: string, kind: string,
/**
 * The puzzles among which its time competes, if it does: `9x9 hard`.
 */
class: string | null,
/**
 * A game that the engine finished is not won.
 */
won: boolean, assisted: boolean, milliseconds: number,
/**
 * The day whose daily puzzle it was.
 */
daily: string | null, };

export type Ground = "dark" | "grey" | "lit";

/**
 * The page that `?` opens.
 */
export type Help = {
/**
 * The title, the author and the note.
 */
credits: string,
/**
 * Each key or gesture, and what it does.
 */
keys: Array<[string, string]>,
/**
 * The moves and commands that can be typed.
 */
typed: string, };

export type HintStage = "where" | "why";

/**
 * A hint as far as it has been given, to draw on the board.
 */
export type HintView = { stage: HintStage, technique: string | null, text: string,
/**
 * The cells to look at.
 */
cells: Array<string>,
/**
 * The cells and the edges that its move changes, once the reason is given.
 */
targets: Array<string>, edges: Array<string>,
/**
 * The label of the button for the next stage, if there is one.
 */
next: string | null, };

/**
 * A picture that takes up a cell.
 */
export type Icon = "shaded" | "unshaded" | "dot" | "cross" | "white_circle" | "black_circle" | "white_square" | "black_square" | "star" | "lamp" | "tent" | "tree" | { "triangle": Compass } | { "arrow": Compass };

export type Input = { "key": Key } | { "line": string } | { "pointer_down": [Button, Point] } | { "pointer_drag": Point } | "pointer_up" | "pointer_cancel" | { "select": Point } | { "choice": number } | { "focus": Point } | { "viewport": { rows: { start: number, end: number, }, columns: { start: number, end: number, }, } } | { "tick": number } | "undo" | "redo" | "restart" | "new" | "hint" | "check" | "solve" | "erase" | "candidates" | { "pause": boolean } | { "odds": boolean } | { "mode": Mode };

/**
 * What holds for the whole of a game.
 */
export type Introduction = { title: string | null, author: string | null, note: string | null, rules: Array<string>,
/**
 * Each key or gesture, and what it does.
 */
keys: Array<[string, string]>, };

export type Judgement = { verdict: string, headline: string, difficulty: Difficulty | null, notes: Array<string>,
/**
 * The solution, or else the true candidates.
 */
picture: Picture | null, clashing: Array<string>, redundant: Array<string>,
/**
 * A puzzle to adopt.
 */
mended: string | null, };

export type Key = { "char": string } | { "control": string } | "enter" | "tab" | "backspace" | "delete" | "escape" | { "arrow": Direction } | { "shift_arrow": Direction } | { "page": Direction };

export type KindStatistics = { kind: string, played: number, won: number,
/**
 * Of the wins without help, as the best times are.
 */
mean_milliseconds: number | null, best: Array<Best>, };

/**
 * All the links, or all the borders, of a board.
 */
export type Lines = { kind: EdgeKind,
/**
 * How many lines one edge can carry: 1, or 2 for bridges.
 */
max: number,
/**
 * Whether borders are walls between rooms, which the frame completes, and not a loop.
 */
as_walls: boolean, horizontal: Array<Array<number | null>>, vertical: Array<Array<number | null>>, };

export type Listing = { kind: string, summary: string, family: Family, rules: Array<string>, sizes: Array<SizeChoice>, usual_size: string, tiers: Array<Difficulty>, example: Example, };

/**
 * Anything drawn on or around the squares.
 */
export type Mark = { "outside": { side: Direction, line: number, clues: Array<string>, } } | { "between": { first: string, second: string, sign: Sign, } } | { "cage": { cells: Array<string>, label: string, } } | { "corner": { cell: string, label: string, } } | { "clue": { cell: string, clue: CellClue, } } | { "icon": { cell: string, icon: Icon, } } | { "runs": { cell: string, across: string | null, down: string | null, } } | { "thermometer": Array<string> } | { "arrow": Array<string> } | { "line": Array<string> } | { "circles": Array<string> } | { "shade": Array<string> } | { "lit": Array<string> } | { "pencil": { cell: string, values: Array<number>, } } | { "corner_pencil": { cell: string, values: Array<number>, } };

export type MessageKind = "info" | "success" | "error";

/**
 * What a value or a press leaves on the board.
 */
export type Mode = "main" | "secondary" | "centre" | "corner";

/**
 * A mode, with the word for its button.
 */
export type ModeChoice = { mode: Mode, label: string, };

export type Opening = { origin: Origin,
/**
 * The seed to use where nothing else gives one.
 */
fresh_seed: number, };

export type Origin = { "text": string } | { "saved": Saved } | { "new": { kind: string, size: string | null, tier: string | null, seed: string | null, } } | { "daily": string };

/**
 * How a game ended.
 */
export type Outcome = { kind: string,
/**
 * The puzzles among which its time competes, if it does: `9x9 hard`.
 */
class: string | null,
/**
 * A game that the engine finished is not won.
 */
won: boolean, assisted: boolean, milliseconds: number,
/**
 * The day whose daily puzzle it was.
 */
daily: string | null, };

export type Parcel = {
/**
 * From the `#` on, unless the puzzles are too large for one.
 */
link: string | null, puzzles: Array<SharedPuzzle>, };

/**
 * A scene, with what shows in each cell worked out as it is for the terminal and for paper.
 */
export type Picture = { scene: Scene, faces: Array<Array<Face>>, };

/**
 * Each has the name of its request.
 */
export type PlayerReply = { "name": "open", "value": Frame } | { "name": "inputs", "value": Frame } | { "name": "work", "value": Frame } | { "name": "describe", "value": Array<Array<string>> } | { "name": "picture", "value": Picture | null } | { "name": "daily", "value": Daily } | { "name": "statistics", "value": Statistics } | { "name": "catalogue", "value": Array<Listing> } | { "name": "share", "value": Parcel } | { "name": "unpack", "value": Array<SharedPuzzle> } | { "name": "generate", "value": Array<string> } | { "name": "solve", "value": Array<string> };

export type PlayerRequest = { "name": "open", "value": Opening } | { "name": "inputs", "value": Array<Input> } | { "name": "work", "value": null } | { "name": "describe", "value": null } | { "name": "picture", "value": string } | { "name": "daily", "value": string } | { "name": "statistics", "value": { records: Array<GameRecord>, today: string, } } | { "name": "catalogue", "value": null } | { "name": "share", "value": string } | { "name": "unpack", "value": string } | { "name": "generate", "value": { template: string, seed: number, count: number, } } | { "name": "solve", "value": string };

/**
 * A place on the board, in cells from its top left corner. The middle of A1 is at 0.5, 0.5.
 */
export type Point = { x: number, y: number, };

export type Printing = "svg" | { "sheet": { letter: boolean, answers: boolean, } };

/**
 * How far a slow job has come.
 */
export type Progress = { task: string,
/**
 * From 0 to 1, if the job knows its end.
 */
share: number | null, };

/**
 * Which cells a tool is pointed at.
 */
export type Reach = "cells" | "row" | "column" | "run" | "region" | "edge" | "ends" | "area" | "path";

export type Reading = { faults: Array<Fault>, puzzle: Draft | null,
/**
 * Which puzzle it is, from 1, and how many there are.
 */
number: number, count: number, };

/**
 * Why a request has no reply, in sentences for the player.
 */
export type Refusal = { message: string, advice: string | null, };

/**
 * What shows where one square ends and the next begins.
 */
export type Ruling = "solid" | "dashed" | "dots" | "none" | "boxes" | "tiles";

/**
 * `save FILE`, which is for the front end to carry out.
 */
export type Save = { file: string | null,
/**
 * `save! FILE` replaces whatever the file holds.
 */
replace: boolean, };

/**
 * All that it takes to go on with a game.
 */
export type Saved = { text: string,
/**
 * The games that it competes with for the best time.
 */
class: string | null,
/**
 * The clock, which runs on after the last move is written.
 */
seconds: number, };

export type Scene = { style: Style, squares: Array<Array<Square>>,
/**
 * How given and written values are spelt.
 */
symbols: { low: number, high: number, names: string[] },
/**
 * The values that are drawn as pictures, whatever their symbols are.
 */
icons: { [key in number]: Icon },
/**
 * A thick border runs between squares whose numbers differ.
 */
regions: Array<Array<number>> | null,
/**
 * More thick borders, which need not enclose anything. They are not the player's to rub out.
 */
walls: Array<string>,
/**
 * What the player draws on: the links, the borders, both or neither.
 */
lines: Array<Lines>, marks: Array<Mark>,
/**
 * The clues to dim, since the player has satisfied them.
 */
finished: Array<Spot>,
/**
 * The chance of a mine, to show on covered squares.
 */
odds: Array<Array<number | null>> | null,
/**
 * A solution is shown without a solver's notes: crosses on edges, and [`Icon::Unshaded`].
 */
solved: boolean, };

export type SharedPuzzle = {
/**
 * What its game is stored under, so that the same link goes on with the same game.
 */
id: string, kind: string, title: string | null, text: string, };

/**
 * A key that is worth a button of its own.
 */
export type Shortcut = { key: Key, label: string, };

export type Sign = "less" | "greater" | "white_dot" | "black_dot" | "plus" | "minus" | "times" | "divide" | { "text": string };

export type SizeChoice = { size: string, name: string | null, };

/**
 * Where a clue stands.
 */
export type Spot = { "cell": string } | { "outside": { side: Direction, line: number, place: number, } } | { "between": [string, string] } | { "across": string } | { "down": string };

export type Square = "empty" | "blocked" | { "given": number } | { "written": number } | { "tile": { number: number, in_place: boolean, } } | "gap" | "covered" | "flag" | { "open": number } | "mine" | "exploded";

export type Statistics = { played: number, won: number,
/**
 * The days in a row with a win. Today has until midnight to join it.
 */
streak: number, longest_streak: number,
/**
 * The same for daily puzzles.
 */
daily_streak: number, is_daily_done: boolean,
/**
 * The most played first.
 */
kinds: Array<KindStatistics>, };

/**
 * How a game stands.
 */
export type Status = "playing" | "won" | "lost";

export type Style = { ruling: Ruling,
/**
 * Whether a thick line runs around the board.
 */
frame: boolean,
/**
 * What a blocked square is filled with, unless it holds a large clue or a picture.
 */
blocked: Fill,
/**
 * Whether moves name cells, so that a screen needs row letters and column numbers.
 */
labels: boolean,
/**
 * Whether the squares are many and small, with one character in each.
 */
compact: boolean,
/**
 * Whether `=` stands before each outside clue.
 */
equals: boolean,
/**
 * Whether clues count runs along the lines, so that every fifth line is heavier, to count by.
 */
guides: boolean,
/**
 * Whether the values are pieces that move, and the regions are blocks of them.
 */
pieces: boolean, };

export type Summary = { headline: string, figures: Array<Figure>, };

/**
 * One sort of thing that a setter can put on a board.
 */
export type Tool = { name: string, reach: Reach,
/**
 * Whether it takes a number, or any other text. If not, pointing alone uses it.
 */
takes_text: boolean,
/**
 * The words that are worth a button.
 */
words: Array<Word>, };

/**
 * It borrows nothing, so it can be drawn while the session is at work.
 */
export type View = { kind: string, greeting: string,
/**
 * The size, tier, title and seed.
 */
details: Array<string>, status: Status,
/**
 * The cell to keep in sight.
 */
focus: string, cursor: Cursor | null,
/**
 * Several cells, or none.
 */
selection: Array<string>,
/**
 * The value at the cursor, and the cells that hold it.
 */
lit_value: number | null, lit_cells: Array<string>,
/**
 * What is at the cursor, for a screen reader.
 */
spoken: string, mode: Mode, modes: Array<ModeChoice>, can: Abilities,
/**
 * Whether the arrows draw.
 */
is_pen_down: boolean,
/**
 * The time on the clock.
 */
milliseconds: number, is_clock_running: boolean,
/**
 * The board is to be hidden meanwhile.
 */
is_paused: boolean,
/**
 * The moves, and the kind's own figures.
 */
figures: Array<Figure>,
/**
 * The time, the figures and what is at the cursor, in words.
 */
counters: Array<string>,
/**
 * In how many milliseconds the view changes by itself, given an `Input::Tick` then.
 */
next_tick: number | null, prompt: string,
/**
 * What stands after the prompt.
 */
typed: string, choices: Choices,
/**
 * The places among the choices of the values that can go in no more cells.
 */
used_up: Array<number>, shortcuts: Array<Shortcut>, message: string, message_kind: MessageKind,
/**
 * The cells that the message is about.
 */
marked: Array<string>,
/**
 * The message tells the same, a page at a time.
 */
hint: HintView | null,
/**
 * What the game came to, once it is over.
 */
summary: Summary | null,
/**
 * The first few rules that the board breaks, and the cells of all of them.
 */
broken_rules: string, broken_cells: Array<string>, rules: string, tip: string,
/**
 * The page to show in place of the game, until the next key or click.
 */
help: Help | null, };

export type Wish = { difficulty: Difficulty | null,
/**
 * Whether the puzzle keeps its givens and clues.
 */
keeps: boolean, seed: number, };

/**
 * A value or a symbol, as it is typed in a file and as it looks on the board.
 */
export type Word = { typed: string, shown: string, };
