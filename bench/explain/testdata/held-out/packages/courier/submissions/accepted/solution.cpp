#include <cstdio>
#include <queue>
#include <vector>
using namespace std;
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> g(n + 1);
    while (m--) {
        int a, b, w;
        scanf("%d %d %d", &a, &b, &w);
        g[a].push_back({b, w});
        g[b].push_back({a, w});
    }
    vector<long long> d(n + 1, -1);
    priority_queue<pair<long long, int>> q;
    q.push({0, 1});
    while (!q.empty()) {
        long long c = -q.top().first;
        int u = q.top().second;
        q.pop();
        if (d[u] >= 0) continue;
        d[u] = c;
        for (auto e : g[u]) q.push({-(c + e.second), e.first});
    }
    printf("%lld\n", d[n]);
}
