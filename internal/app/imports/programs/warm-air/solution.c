#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { SIZE = 22, INSPECTED = 5, MAX_ROUNDS = 100 };
enum { RIGHT, LEFT, UP, DOWN };

static const int DR[4] = {0, 0, -1, 1};
static const int DC[4] = {1, -1, 0, 0};

static int rows, cols, target;
static int kind[SIZE][SIZE], temp[SIZE][SIZE];
static bool wall[SIZE][SIZE][4], warmed[SIZE][SIZE];

static bool can_step(int r, int c, int d) {
    int nr = r + DR[d], nc = c + DC[d];
    return nr >= 1 && nr <= rows && nc >= 1 && nc <= cols && !wall[r][c][d];
}

/* Warms the cell one step on from (r, c), and everything downwind of it. */
static void blow(int r, int c, int d, int heat) {
    if (heat == 0 || !can_step(r, c, d)) return;
    r += DR[d];
    c += DC[d];
    if (warmed[r][c]) return;
    warmed[r][c] = true;
    temp[r][c] += heat;
    blow(r, c, d, heat - 1);
    for (int side = 0; side < 4; side++)
        if (side / 2 != d / 2 && can_step(r, c, side))
            blow(r + DR[side], c + DC[side], d, heat - 1);
}

static void run_heaters(void) {
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= cols; c++) {
            if (kind[r][c] == 0 || kind[r][c] == INSPECTED) continue;
            memset(warmed, 0, sizeof warmed);
            blow(r, c, kind[r][c] - 1, 5);
        }
}

static void exchange(void) {
    int before[SIZE][SIZE];
    memcpy(before, temp, sizeof temp);
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= cols; c++)
            for (int d = 0; d < 4; d++)
                if (can_step(r, c, d))
                    temp[r][c] += (before[r + DR[d]][c + DC[d]] - before[r][c]) / 4;
}

static void cool(void) {
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= cols; c++)
            if ((r == 1 || r == rows || c == 1 || c == cols) && temp[r][c] > 0) temp[r][c]--;
}

static bool warm_enough(void) {
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= cols; c++)
            if (kind[r][c] == INSPECTED && temp[r][c] < target) return false;
    return true;
}

int main(void) {
    int walls;
    if (scanf("%d %d %d", &rows, &cols, &target) != 3) return 1;
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= cols; c++)
            if (scanf("%d", &kind[r][c]) != 1) return 1;
    if (scanf("%d", &walls) != 1) return 1;
    while (walls--) {
        int x, y, t;
        if (scanf("%d %d %d", &x, &y, &t) != 3) return 1;
        if (t == 0)
            wall[x][y][UP] = wall[x - 1][y][DOWN] = true;
        else
            wall[x][y][RIGHT] = wall[x][y + 1][LEFT] = true;
    }

    int chocolates;
    for (chocolates = 1; chocolates <= MAX_ROUNDS; chocolates++) {
        run_heaters();
        exchange();
        cool();
        if (warm_enough()) break;
    }
    printf("%d\n", chocolates);
    return 0;
}
