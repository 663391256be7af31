import sys
from collections import deque
input = sys.stdin.readline

R, C, K = map(int, input().split())
room = [list(map(int, input().split())) for _ in range(R)]
wall = [[-1] * C for _ in range(R)]
for _ in range(int(input())):
    x, y, t = map(int, input().split())
    wall[x - 1][y - 1] = t

D = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}


def movable(x, y, nx, ny):
    if not (0 <= nx < R and 0 <= ny < C):
        return False
    if x == nx:
        return wall[x][min(y, ny)] != 1
    return wall[max(x, nx)][y] != 0


# the wind is the same every round
wind = [[0] * C for _ in range(R)]
targets = []
for i in range(R):
    for j in range(C):
        if room[i][j] == 5:
            targets.append((i, j))
        elif room[i][j]:
            dx, dy = D[room[i][j]]
            q = deque([(i + dx, j + dy, 5)])
            seen = set()
            while q:
                x, y, k = q.popleft()
                wind[x][y] += k
                if k == 1:
                    continue
                for s in (-1, 0, 1):
                    sx, sy = x + s * dy, y + s * dx
                    if s and not movable(x, y, sx, sy):
                        continue
                    nx, ny = sx + dx, sy + dy
                    if movable(sx, sy, nx, ny) and (nx, ny) not in seen:
                        seen.add((nx, ny))
                        q.append((nx, ny, k - 1))

heat = [[0] * C for _ in range(R)]
answer = 101
for turn in range(1, 101):
    for i in range(R):
        for j in range(C):
            heat[i][j] += wind[i][j]
    new = [row[:] for row in heat]
    for i in range(R):
        for j in range(C):
            for ni, nj in ((i + 1, j), (i, j + 1)):
                if movable(i, j, ni, nj):
                    v = abs(heat[i][j] - heat[ni][nj]) // 4
                    if heat[i][j] < heat[ni][nj]:
                        v = -v
                    new[i][j] -= v
                    new[ni][nj] += v
    heat = new
    for i in range(R):
        for j in range(C):
            if (i in (0, R - 1) or j in (0, C - 1)) and heat[i][j] > 0:
                heat[i][j] -= 1
    if all(heat[x][y] >= K for x, y in targets):
        answer = turn
        break
print(answer)
