def main():
    r, c, k = map(int, input().split())
    cells = {}
    for i in range(1, r + 1):
        for j, v in enumerate(map(int, input().split()), 1):
            cells[i, j] = v
    walls = set()
    w = int(input())
    for _ in range(w):
        x, y, t = map(int, input().split())
        other = (x - 1, y) if t == 0 else (x, y + 1)
        walls.add(((x, y), other))
        walls.add((other, (x, y)))

    def free(a, b):
        return b in cells and (a, b) not in walls

    dirs = [None, (0, 1), (0, -1), (-1, 0), (1, 0)]
    plus = dict.fromkeys(cells, 0)
    for (i, j), v in cells.items():
        if not 1 <= v <= 4:
            continue
        di, dj = dirs[v]
        layer = {(i + di, j + dj)}
        for power in range(5, 0, -1):
            starts = set(layer)
            for x, y in layer:
                plus[x, y] += power
                for s in ((x + dj, y + di), (x - dj, y - di)):
                    if free((x, y), s):
                        starts.add(s)
            layer = {(x + di, y + dj) for x, y in starts if free((x, y), (x + di, y + dj))}

    pairs = [((i, j), b) for i, j in cells for b in ((i + 1, j), (i, j + 1)) if free((i, j), b)]
    border = [(i, j) for i, j in cells if i == 1 or i == r or j == 1 or j == c]
    watch = [p for p in cells if cells[p] == 5]
    temp = dict.fromkeys(cells, 0)
    eaten = 0
    while eaten < 101:
        for p in cells:
            temp[p] += plus[p]
        before = temp.copy()
        for a, b in pairs:
            move = (before[a] - before[b]) // 4
            temp[a] -= move
            temp[b] += move
        for p in border:
            if temp[p] >= 1:
                temp[p] -= 1
        eaten += 1
        if min(temp[p] for p in watch) >= k:
            break
    print(eaten)


main()
