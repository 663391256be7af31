n, t = map(int, input().split())
values = list(map(int, input().split()))
INF = 10 ** 9
memo = {0: 0}


def solve(rest):
    if rest in memo:
        return memo[rest]
    best = INF
    for v in values:
        if v <= rest:
            best = min(best, solve(rest - v) + 1)
    memo[rest] = best
    return best


result = solve(t)
print(result if result < INF else -1)
