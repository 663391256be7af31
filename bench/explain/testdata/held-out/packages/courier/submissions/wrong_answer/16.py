import heapq
import sys
input = sys.stdin.readline

n, m = map(int, input().split())
graph = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b, w = map(int, input().split())
    graph[a].append((w, b))
    graph[b].append((w, a))

dist = [float('inf')] * (n + 1)
visited = [False] * (n + 1)
dist[1] = 0
visited[1] = True
heap = [(0, 1)]
while heap:
    d, now = heapq.heappop(heap)
    for w, nxt in graph[now]:
        if d + w < dist[nxt]:
            dist[nxt] = d + w
            if not visited[nxt]:
                visited[nxt] = True
                heapq.heappush(heap, (dist[nxt], nxt))

print(dist[n] if visited[n] else -1)
