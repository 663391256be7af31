#include <cstdio>
long long cnt[1000];
int main() {
    int n, m, s = 0;
    scanf("%d %d", &n, &m);
    long long ans = 0;
    cnt[0] = 1;
    while (n--) {
        int x;
        scanf("%d", &x);
        s = ((s + x) % m + m) % m;
        ans += cnt[s]++;
    }
    printf("%lld\n", ans);
}
