#include <stdio.h>

int cnt[1000];

int main() {
    int n, m, x, s = 0;
    long long answer = 0;
    scanf("%d %d", &n, &m);
    cnt[0] = 1;
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        s = ((s + x) % m + m) % m;
        cnt[s]++;
    }
    for (int r = 0; r < m; r++) {
        answer += cnt[r] * (cnt[r] - 1) / 2;
    }
    printf("%lld\n", answer);
    return 0;
}
