#include <stdio.h>
#include <string.h>

enum { SIZE = 50, PURIFIER = -1 };

static const int DR[4] = {0, 0, -1, 1};
static const int DC[4] = {1, -1, 0, 0};

static int rows, cols;
static int dust[SIZE][SIZE];

static void spread(void) {
    int before[SIZE][SIZE];
    memcpy(before, dust, sizeof dust);
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            if (before[r][c] < 5) continue;
            int share = before[r][c] / 5;
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (nr < 0 || nr >= rows || nc < 0 || nc >= cols) continue;
                if (before[nr][nc] == PURIFIER) continue;
                dust[nr][nc] += share;
                dust[r][c] -= share;
            }
        }
}

/* Turns the loop between the purifier's row and an edge row, walking against the wind. */
static void circulate(int home, int edge) {
    int out = edge > home ? 1 : -1;
    for (int r = home + out; r != edge; r += out) dust[r][0] = dust[r + out][0];
    for (int c = 0; c < cols - 1; c++) dust[edge][c] = dust[edge][c + 1];
    for (int r = edge; r != home; r -= out) dust[r][cols - 1] = dust[r - out][cols - 1];
    for (int c = cols - 1; c > 1; c--) dust[home][c] = dust[home][c - 1];
    dust[home][1] = 0;
}

int main(void) {
    int seconds, lower = 0;
    if (scanf("%d %d %d", &rows, &cols, &seconds) != 3) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            if (scanf("%d", &dust[r][c]) != 1) return 1;
            if (dust[r][c] == PURIFIER) lower = r;
        }

    while (seconds--) {
        spread();
        circulate(lower - 1, 0);
        circulate(lower, rows - 1);
    }

    int total = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (dust[r][c] != PURIFIER) total += dust[r][c];
    printf("%d\n", total);
    return 0;
}
