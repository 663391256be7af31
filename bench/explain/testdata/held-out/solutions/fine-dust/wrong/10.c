#include <stdio.h>
#define MAX 50

int room[MAX][MAX];
int give[MAX][MAX];
int r, c, t, p;

int valid(int y, int x) {
    if (y < 1 || y > r || x < 1 || x > c) return 0;
    if (x == 1 && (y == p || y == p + 1)) return 0;
    return 1;
}

int main() {
    int dy[4] = {-1, 0, 1, 0}, dx[4] = {0, 1, 0, -1};
    scanf("%d%d%d", &r, &c, &t);
    for (int i = 1; i <= r; i++)
        for (int j = 1; j <= c; j++) {
            scanf("%d", &room[i][j]);
            if (room[i][j] == -1) {
                if (p == 0) p = i;
                room[i][j] = 0;
            }
        }

    for (int s = 0; s < t; s++) {
        for (int i = 1; i <= r; i++)
            for (int j = 1; j <= c; j++) give[i][j] = room[i][j] / 5;
        for (int i = 1; i <= r; i++)
            for (int j = 1; j <= c; j++)
                for (int k = 0; k < 4; k++)
                    if (valid(i + dy[k], j + dx[k])) {
                        room[i + dy[k]][j + dx[k]] += give[i][j];
                        room[i][j] -= give[i][j];
                    }

        // upper
        for (int i = p - 1; i >= 2; i--) room[i][1] = room[i - 1][1];
        for (int j = 1; j < c; j++) room[1][j] = room[1][j + 1];
        for (int i = 1; i < p; i++) room[i][c] = room[i + 1][c];
        for (int j = c; j >= 2; j--) room[p][j] = room[p][j - 1];
        // lower
        for (int i = p + 2; i < r; i++) room[i][1] = room[i + 1][1];
        for (int j = 1; j < c; j++) room[r][j] = room[r][j + 1];
        for (int i = r; i > p + 1; i--) room[i][c] = room[i - 1][c];
        for (int j = c; j >= 2; j--) room[p + 1][j] = room[p + 1][j - 1];
    }

    int total = 0;
    for (int i = 1; i <= r; i++)
        for (int j = 1; j <= c; j++) total += room[i][j];
    printf("%d\n", total);
    return 0;
}
