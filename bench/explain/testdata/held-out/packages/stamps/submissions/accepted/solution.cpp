#include <cstdio>
int d[10001];
int main() {
    const int INF = 1000000;
    int n, t;
    scanf("%d %d", &n, &t);
    for (int i = 1; i <= t; i++) d[i] = INF;
    while (n--) {
        int v;
        scanf("%d", &v);
        for (int i = v; i <= t; i++)
            if (d[i - v] + 1 < d[i]) d[i] = d[i - v] + 1;
    }
    printf("%d\n", d[t] < INF ? d[t] : -1);
}
