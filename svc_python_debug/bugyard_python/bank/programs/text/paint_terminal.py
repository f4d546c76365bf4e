"""Play commands on a blank terminal of `height` rows and `width` columns, from cell (0, 0).

A command is a string: a word, one space and an argument. Counts are 1 or more.
- `put TEXT` writes each character at the cursor and moves it right. After writing in the last
  column, the cursor does a `line 1`.
- `line N` does this N times: go to column 0 of the next row, or, from the last row, to its column
  0 after scrolling, which moves the top row into the history and adds a blank row at the bottom.
- `up N`, `down N`, `left N` and `right N` move the cursor and stop at the edges.
- `erase end`, `erase start` and `erase row` blank the cursor's row from the cursor to the end,
  from the start to the cursor (both including its cell), or wholly.
- `insert N` puts N blanks at the cursor and pushes the rest of the row right, off the screen.
  `delete N` removes up to N cells there, and blanks fill the row's end. Neither moves the cursor.
- `save NAME` remembers the cursor's cell. `restore NAME` goes there, or to (0, 0) if it is unknown.

Return the tuple `(history, rows, (row, column))`: two lists of strings without trailing spaces,
oldest or top first, and the cursor.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def clamp(value: int, size: int) -> int:
    return max(0, min(value, size - 1))


def as_text(cells: list[str]) -> str:
    return "".join(cells).rstrip()


class Screen:
    def __init__(self, height: int, width: int) -> None:
        self.width = width
        self.rows = [self.blanks(width) for _ in range(height)]
        self.history: list[str] = []

    def blanks(self, count: int) -> list[str]:
        return [" "] * count

    def scroll(self) -> None:
        top = self.rows.pop(0)
        self.history.append(as_text(top))
        self.rows.append(self.blanks(self.width))

    def clear(self, row: int, start: int, stop: int) -> None:
        for column in range(start, stop):
            self.rows[row][column] = " "

    def insert(self, row: int, column: int, count: int) -> None:
        cells = self.rows[row]
        wider = cells[:column] + self.blanks(count) + cells[column:]
        self.rows[row] = wider[: self.width]

    def delete(self, row: int, column: int, count: int) -> None:
        cells = self.rows[row]
        kept = cells[:column] + cells[column + count :]
        self.rows[row] = kept + self.blanks(self.width - len(kept))


class Terminal:
    def __init__(self, height: int, width: int) -> None:
        self.screen = Screen(height, width)
        self.height = height
        self.width = width
        self.row = 0
        self.column = 0
        self.saved: dict[str, tuple[int, int]] = {}

    def new_line(self) -> None:
        self.column = 0
        if self.row == self.height - 1:
            self.screen.scroll()
        else:
            self.row += 1

    def put(self, text: str) -> None:
        for character in text:
            self.screen.rows[self.row][self.column] = character
            self.column += 1
            if self.column == self.width:
                self.new_line()

    def move(self, direction: str, count: int) -> None:
        if direction in ("up", "left"):
            count = -count
        if direction in ("up", "down"):
            self.row = clamp(self.row + count, self.height)
        else:
            self.column = clamp(self.column + count, self.width)

    def erase(self, part: str) -> None:
        start = self.column if part == "end" else 0
        stop = self.column + 1 if part == "start" else self.width
        self.screen.clear(self.row, start, stop)

    def repeat(self, word: str, count: int) -> None:
        if word == "line":
            for _ in range(count):
                self.new_line()
        elif word == "insert":
            self.screen.insert(self.row, self.column, count)
        elif word == "delete":
            self.screen.delete(self.row, self.column, count)
        else:
            self.move(word, count)

    def run(self, command: str) -> None:
        word, argument = command.split(" ", 1)
        if word == "put":
            self.put(argument)
        elif word == "erase":
            self.erase(argument)
        elif word == "save":
            self.saved[argument] = (self.row, self.column)
        elif word == "restore":
            self.row, self.column = self.saved.get(argument, (0, 0))
        else:
            self.repeat(word, int(argument))


def paint_terminal(
    height: int, width: int, commands: list[str]
) -> tuple[list[str], list[str], tuple[int, int]]:
    terminal = Terminal(height, width)
    for command in commands:
        terminal.run(command)
    rows = [as_text(cells) for cells in terminal.screen.rows]
    return terminal.screen.history, rows, (terminal.row, terminal.column)


def make_command(rng: Random) -> str:
    word = rng.choice(["move", "move", "move", "erase", "insert", "delete", "line", "mark", "put"])
    if word == "put":
        return "put " + rng.choice(["x", "y z", "pq", "rstuv"])
    if word == "erase":
        return "erase " + rng.choice(["end", "start", "row"])
    if word == "mark":
        return rng.choice(["save a", "restore a", "restore a", "restore b"])
    if word == "move":
        word = rng.choice(["up", "up", "down", "left", "left", "right"])
    return f"{word} {rng.randint(1, 3)}"


def make_input(rng: Random) -> tuple[int, int, list[str]]:
    text = "put " + "abcdefghijklm"[: rng.randint(2, 13)]
    start = [text, rng.choice(["save a", "left 1", "left 2", "up 1"])]
    commands = start + [make_command(rng) for _ in range(rng.randint(2, 7))]
    return rng.randint(1, 3), rng.randint(3, 6), commands


PROGRAM = Program(
    entry=paint_terminal,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "[self.blanks(width) for _ in range(height)]",
            "[self.blanks(width)] * height",
        ),
        Bug(Category.WRONG_VARIABLE, "append(self.blanks(self.width))", "append(top)"),
        Bug(Category.MISSING_EDGE_CASE, "wider[: self.width]", "wider"),
        Bug(Category.MISSING_EDGE_CASE, 'command.split(" ", 1)', "command.split()[:2]"),
    ],
)
