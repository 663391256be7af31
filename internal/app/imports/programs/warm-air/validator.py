"""Exits with 42 if the input keeps every rule of warm-air."""

import sys

FACING = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}
INSPECTED = 5

lines = [[int(word) for word in line.split()] for line in sys.stdin]
rows, columns, target = lines[0]
assert 2 <= rows <= 20 and 2 <= columns <= 20 and 1 <= target <= 1000
grid = lines[1 : rows + 1]
assert all(len(row) == columns for row in grid)
cells = {(x, y): kind for x, row in enumerate(grid, 1) for y, kind in enumerate(row, 1)}
assert all(0 <= kind <= INSPECTED for kind in cells.values())
assert INSPECTED in cells.values() and any(kind in FACING for kind in cells.values())

(count,) = lines[rows + 1]
assert 0 <= count <= rows * columns and len(lines) == rows + 2 + count
walls: set[frozenset[tuple[int, int]]] = set()
for x, y, side in lines[rows + 2 :]:
    wall = frozenset([(x, y), (x, y + 1) if side else (x - 1, y)])
    assert side in (0, 1) and wall not in walls and all(cell in cells for cell in wall)
    walls.add(wall)

for (x, y), kind in cells.items():
    if kind in FACING:
        front = (x + FACING[kind][0], y + FACING[kind][1])
        assert front in cells and frozenset([(x, y), front]) not in walls
sys.exit(42)
