#include <stdio.h>

#define INF 1000000000000000000LL
int road[2001][2001];
long long dist[2001];
int done[2001];

int main(void)
{
    int n, m, i, j;
    scanf("%d %d", &n, &m);
    for (i = 0; i < m; i++) {
        int a, b, w;
        scanf("%d %d %d", &a, &b, &w);
        road[a][b] = road[b][a] = w;
    }
    for (i = 0; i <= n; i++) dist[i] = INF;
    dist[1] = 0;
    for (i = 0; i < n; i++) {
        int u = 0;
        for (j = 1; j <= n; j++)
            if (!done[j] && dist[j] < dist[u]) u = j;
        if (u == 0) break;
        done[u] = 1;
        for (j = 1; j <= n; j++)
            if (road[u][j] && dist[u] + road[u][j] < dist[j])
                dist[j] = dist[u] + road[u][j];
    }
    printf("%lld\n", dist[n] == INF ? -1 : dist[n]);
    return 0;
}
