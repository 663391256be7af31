#include <stdio.h>

int main(void) {
    int n, number, run = 0, best = -1000;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &number);
        run = run > 0 ? run + number : number;
        if (run > best) best = run;
    }
    printf("%d\n", best);
}
