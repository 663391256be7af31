"""Exits with 42 if the input keeps every rule of fine-dust."""

import sys

lines = [[int(word) for word in line.split()] for line in sys.stdin]
rows, columns, seconds = lines[0]
assert 6 <= rows <= 50 and 6 <= columns <= 50 and 1 <= seconds <= 1000
grid = lines[1:]
assert len(grid) == rows and all(len(row) == columns for row in grid)
assert all(-1 <= dust <= 1000 for row in grid for dust in row)

purifier = [(x, y) for x, row in enumerate(grid, 1) for y, dust in enumerate(row, 1) if dust == -1]
upper = purifier[0][0]
assert purifier == [(upper, 1), (upper + 1, 1)] and 3 <= upper <= rows - 3
sys.exit(42)
