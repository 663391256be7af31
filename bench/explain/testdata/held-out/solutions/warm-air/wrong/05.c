#include <stdio.h>
#include <string.h>

int R, C, K, W;
int map[20][20], T[20][20], add[20][20], mark[20][20];
int wall[20][20][5];
int dr[5] = {0, 0, 0, -1, 1};
int dc[5] = {0, 1, -1, 0, 0};
int side[5][2] = {{0, 0}, {3, 4}, {3, 4}, {1, 2}, {1, 2}};

int ok(int r, int c, int d)
{
	int nr = r + dr[d], nc = c + dc[d];
	if (nr < 0 || nr >= R || nc < 0 || nc >= C) return 0;
	return wall[r][c][d] == 0;
}

void spread(int r, int c, int d, int k)
{
	int i;
	mark[r][c] = k;
	if (k == 1) return;
	if (!ok(r, c, d)) return;
	spread(r + dr[d], c + dc[d], d, k - 1);
	for (i = 0; i < 2; i++) {
		int s = side[d][i];
		if (ok(r, c, s) && ok(r + dr[s], c + dc[s], d))
			spread(r + dr[s] + dr[d], c + dc[s] + dc[d], d, k - 1);
	}
}

int main(void)
{
	int i, j, p, q, d, cnt;
	scanf("%d %d %d", &R, &C, &K);
	for (i = 0; i < R; i++)
		for (j = 0; j < C; j++) scanf("%d", &map[i][j]);
	scanf("%d", &W);
	for (i = 0; i < W; i++) {
		scanf("%d %d %d", &p, &q, &d);
		p--; q--;
		if (d == 0) { wall[p][q][3] = 1; wall[p - 1][q][4] = 1; }
		else { wall[p][q][1] = 1; wall[p][q + 1][2] = 1; }
	}
	for (i = 0; i < R; i++)
		for (j = 0; j < C; j++) {
			d = map[i][j];
			if (d == 0 || d == 5) continue;
			memset(mark, 0, sizeof(mark));
			spread(i + dr[d], j + dc[d], d, 5);
			for (p = 0; p < R; p++)
				for (q = 0; q < C; q++) add[p][q] += mark[p][q];
		}
	for (cnt = 1; cnt < 101; cnt++) {
		int old[20][20], done = 1;
		for (i = 0; i < R; i++)
			for (j = 0; j < C; j++) old[i][j] = T[i][j] + add[i][j];
		for (i = 0; i < R; i++)
			for (j = 0; j < C; j++) {
				T[i][j] = old[i][j];
				for (d = 1; d <= 4; d++)
					if (ok(i, j, d)) T[i][j] -= (old[i][j] - old[i + dr[d]][j + dc[d]]) / 4;
				if ((i == 0 || i == R - 1 || j == 0 || j == C - 1) && T[i][j] >= 1) T[i][j]--;
				if (map[i][j] == 5 && T[i][j] < K) done = 0;
			}
		if (done) break;
	}
	printf("%d\n", cnt);
	return 0;
}
