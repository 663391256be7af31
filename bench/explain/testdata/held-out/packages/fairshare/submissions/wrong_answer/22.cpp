#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<int> pre(n + 1, 0);
    for (int i = 1; i <= n; i++) {
        int v;
        scanf("%d", &v);
        pre[i] = (pre[i - 1] + v) % m;
        if (pre[i] < 0) pre[i] += m;
    }
    sort(pre.begin(), pre.end());

    long long total = 0, run = 1;
    for (int i = 1; i <= n; i++) {
        if (pre[i] == pre[i - 1]) {
            run++;
        } else {
            total += run * (run - 1) / 2;
            run = 1;
        }
    }
    printf("%lld\n", total);
}
