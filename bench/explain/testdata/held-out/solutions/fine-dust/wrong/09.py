import sys

r, c, t = map(int, sys.stdin.readline().split())
board = [list(map(int, sys.stdin.readline().split())) for _ in range(r)]

for i in range(2, r - 4):
    if board[i][0] == -1:
        top = i
        bottom = i + 1
        break


def diffuse():
    new = [row[:] for row in board]
    for x in range(r):
        for y in range(c):
            part = board[x][y] // 5
            if part <= 0:
                continue
            for nx, ny in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if 0 <= nx < r and 0 <= ny < c and board[nx][ny] != -1:
                    new[nx][ny] += part
                    new[x][y] -= part
    return new


def rotate(start, moves):
    x, y = start, 0
    prev = 0
    for dx, dy in moves:
        while 0 <= x + dx < r and 0 <= y + dy < c:
            x += dx
            y += dy
            if board[x][y] == -1:
                return
            board[x][y], prev = prev, board[x][y]


for _ in range(t):
    board = diffuse()
    rotate(top, [(0, 1), (-1, 0), (0, -1), (1, 0)])
    rotate(bottom, [(0, 1), (1, 0), (0, -1), (-1, 0)])

print(sum(map(sum, board)) + 2)
