#include <cstdio>
#include <cstring>
char s[100005], p[105];
int main() {
    scanf("%s %s", s, p);
    int n = strlen(s), m = strlen(p), cnt = 0, first = -1;
    for (int i = 0; i + m <= n; i++)
        if (!memcmp(s + i, p, m) && cnt++ == 0) first = i + 1;
    printf("%d %d\n", cnt, first);
}
