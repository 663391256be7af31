#include <stdio.h>
#include <string.h>

char s[100005], p[105];

int main(void) {
    int count = 0, first = -1;
    scanf("%s", s);
    scanf("%s", p);
    int n = strlen(s);
    int m = strlen(p);
    for (int i = 0; i < n - m; i++) {
        if (strncmp(s + i, p, m) == 0) {
            count++;
            if (first == -1) first = i + 1;
        }
    }
    printf("%d %d\n", count, first);
    return 0;
}
