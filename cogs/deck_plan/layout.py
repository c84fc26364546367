"""Which cells of a grid each room takes, from the doors alone.

Rooms are added one at a time, and none trades places to suit a later one. So a discovery adds to the picture that
players know. When a room has no free side for its next door, a row is slipped in and the room grows longer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

Cell = tuple[int, int]
"""A column and a row."""
Link = tuple[int, int]

_PHONE_COLUMNS, _MOST_COLUMNS = 3, 7
_COLUMNS_PER_ROW = 0.72
_LONGEST_ROOM = 12
_LONGEST_LOOP = 7
"""How many doors ahead a loop is seen coming."""


@dataclass(frozen=True, slots=True)
class Plot:
    column: int
    top: int
    bottom: int

    @property
    def cells(self) -> list[Cell]:
        return [(self.column, row) for row in range(self.top, self.bottom + 1)]


def beside(cell: Cell) -> list[Cell]:
    column, row = cell
    return [(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)]


def arrange(rooms: Sequence[int], links: Sequence[Link]) -> dict[int, Plot]:
    """The top left cell is (0, 0). A link to anything but these rooms is ignored."""
    grid = _Grid(rooms, links)
    for room in rooms:
        if room not in grid.plots:
            for step in grid.way_to(room):
                grid.add(step)
    left, top, _, _ = grid.bounds()
    return {room: Plot(plot.column - left, plot.top - top, plot.bottom - top) for room, plot in grid.plots.items()}


class _Grid:
    def __init__(self, rooms: Sequence[int], links: Sequence[Link]) -> None:
        self.plots: dict[int, Plot] = {}
        self._taken: dict[Cell, int] = {}
        self._linked: dict[int, list[int]] = {room: [] for room in rooms}
        for one, other in links:
            if one in self._linked and other in self._linked:
                self._linked[one].append(other)
                self._linked[other].append(one)

    def bounds(self) -> tuple[int, int, int, int]:
        columns, rows = zip(*self._taken or [(0, 0)], strict=True)
        return min(columns), min(rows), max(columns), max(rows)

    def way_to(self, room: int) -> list[int]:
        """The rooms to add, in order, so that each has a door to one that is there."""
        return next((way[::-1] for _, way in self._ways_back(room)), [room])

    def _ways_back(self, room: int) -> Iterator[tuple[int, list[int]]]:
        """Each placed room that can be reached through unplaced ones, nearest first, with the way to it."""
        ways, reached = [[room]], {room}
        for way in ways:  # It grows as it is walked.
            for beyond in self._linked[way[-1]]:
                if beyond in self.plots:
                    yield beyond, way
                elif beyond not in reached:
                    reached.add(beyond)
                    ways.append([*way, beyond])

    def add(self, room: int) -> None:
        neighbours = [other for other in self._linked[room] if other in self.plots]
        cells = self._free_beside(neighbours) or self._make_room(neighbours) or self._free_anywhere()
        column, row = self._best(room, cells, neighbours)
        if len(neighbours) == 1 and self._caps_a_hub((column, row), neighbours[0]):
            column, row = self._best(room, self._make_room(neighbours) or cells, neighbours)
        self.plots[room] = Plot(column, row, row)
        self._taken[column, row] = room

    def _caps_a_hub(self, cell: Cell, room: int) -> bool:
        """A new row at the end of a room with others on both sides would hold one more. Along it, a row holds two."""
        plot, (_, top, _, bottom) = self.plots[room], self.bounds()
        flanked = all((plot.column + step, plot.bottom) in self._taken for step in (-1, 1))
        return flanked and not top <= cell[1] <= bottom

    def _columns(self) -> range:
        """Those that may be used. The plan stays as narrow as a phone until it would be much taller than wide."""
        left, top, right, bottom = self.bounds()
        in_proportion = round((bottom - top + 1) * _COLUMNS_PER_ROW)
        most = min(max(in_proportion, _PHONE_COLUMNS), _MOST_COLUMNS)
        return range(right - most + 1, left + most)

    def _free_beside(self, rooms: list[int]) -> list[Cell]:
        columns = self._columns()
        around = (near for room in rooms for cell in self.plots[room].cells for near in beside(cell))
        return [cell for cell in around if cell not in self._taken and cell[0] in columns]

    def _free_anywhere(self) -> list[Cell]:
        return self._free_beside(list(self.plots)) or [(0, 0)]

    def _make_room(self, rooms: list[int]) -> list[Cell]:
        """Slip in a row that frees a cell beside one of these rooms, if any would."""
        columns = self._columns()
        for room in rooms:
            plot = self.plots[room]
            for above in range(plot.bottom, plot.top - 2, -1):
                if len(plot.cells) < _LONGEST_ROOM and self._frees_a_side(plot, above, columns):
                    self._insert_row(above, room)
                    return self._free_beside([room])
            for above in (plot.bottom, plot.top - 1):
                if not self._joined(plot.column, above):
                    self._insert_row(above, None)
                    return self._free_beside([room])
        return []

    def _joined(self, column: int, above: int) -> bool:
        """Whether a cell and the one below it are one room, or have a door between them."""
        upper, lower = self._taken.get((column, above)), self._taken.get((column, above + 1))
        return upper is not None and (upper == lower or lower in self._linked[upper])

    def _frees_a_side(self, plot: Plot, above: int, columns: range) -> bool:
        sides = (plot.column - 1, plot.column + 1)
        return any(column in columns and not self._joined(column, above) for column in sides)

    def _insert_row(self, above: int, growing: int | None) -> None:
        """Whatever is joined across the new row is stretched over it, so no door is lost."""
        own_column = None if growing is None else self.plots[growing].column
        stretched = {growing}
        for room, plot in self.plots.items():
            if plot.bottom == above and plot.column != own_column and self._joined(plot.column, above):
                stretched.add(room)
        for room, plot in self.plots.items():
            last_unmoved = above + 1 if room in stretched else above
            top = plot.top + 1 if plot.top > last_unmoved else plot.top
            bottom = plot.bottom + 1 if plot.bottom > above or room in stretched else plot.bottom
            self.plots[room] = replace(plot, top=top, bottom=bottom)
        self._taken = {cell: room for room, plot in self.plots.items() for cell in plot.cells}

    def _best(self, room: int, cells: list[Cell], neighbours: list[int]) -> Cell:
        left, top, right, bottom = self.bounds()
        loops = [(end, len(way)) for end, way in self._ways_back(room) if 1 < len(way) <= _LONGEST_LOOP]

        def cost(cell: Cell) -> tuple[float, ...]:
            column, row = cell
            detour = sum(self._distance(cell, other) for other in neighbours)
            unclosed = self._unclosed(cell, loops)
            height = max(bottom, row) - min(top, row)
            width = max(right, column) - min(left, column)
            return detour, unclosed, height, width, row < top, abs(2 * column - left - right), row

        return min(cells, key=cost)

    def _distance(self, cell: Cell, room: int) -> int:
        (column, row), plot = cell, self.plots[room]
        return abs(column - plot.column) + max(plot.top - row, row - plot.bottom, 0)

    def _unclosed(self, start: Cell, loops: list[tuple[int, int]]) -> int:
        """How many loops could no longer get back to their end in the doors that they have left."""
        if not loops:
            return 0
        columns = self._columns()
        steps_to: dict[int, int] = {}
        reached, edge = {start}, {start}
        for steps in range(1, _LONGEST_LOOP + 1):
            around = {near for cell in edge for near in beside(cell) if near[0] in columns} - reached
            reached |= around
            for cell in around & self._taken.keys():
                steps_to.setdefault(self._taken[cell], steps)
            edge = around - self._taken.keys()
        return sum(steps_to.get(end, doors + 1) > doors for end, doors in loops)
