#include <stdio.h>

int v[50];
int dp[10001];

int main()
{
    int n, t, i, j;
    scanf("%d %d", &n, &t);
    for (i = 0; i < n; i++)
        scanf("%d", &v[i]);

    for (i = 1; i <= t; i++) {
        dp[i] = -1;
        for (j = 0; j < n; j++) {
            if (v[j] > i) break;
            if (dp[i - v[j]] == -1) continue;
            if (dp[i] == -1 || dp[i - v[j]] + 1 < dp[i])
                dp[i] = dp[i - v[j]] + 1;
        }
    }
    printf("%d\n", dp[t]);
    return 0;
}
