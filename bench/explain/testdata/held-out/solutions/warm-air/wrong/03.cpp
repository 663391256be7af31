#include <cstdio>
#include <cstring>
#include <vector>
using namespace std;

int r, c, k;
int a[25][25], t[25][25], nt[25][25];
bool U[25][25], Rt[25][25], vis[25][25];

void go(int x, int y, int d, int p) {
    if (p == 0 || x < 1 || y < 1 || x > r || y > c || vis[x][y]) return;
    vis[x][y] = true;
    t[x][y] += p;
    if (d == 1) {
        if (!Rt[x][y]) go(x, y + 1, d, p - 1);
        if (!U[x][y] && !Rt[x - 1][y]) go(x - 1, y + 1, d, p - 1);
        if (!U[x + 1][y] && !Rt[x + 1][y]) go(x + 1, y + 1, d, p - 1);
    } else if (d == 2) {
        if (!Rt[x][y - 1]) go(x, y - 1, d, p - 1);
        if (!U[x][y] && !Rt[x - 1][y - 1]) go(x - 1, y - 1, d, p - 1);
        if (!U[x + 1][y] && !Rt[x + 1][y]) go(x + 1, y - 1, d, p - 1);
    } else if (d == 3) {
        if (!U[x][y]) go(x - 1, y, d, p - 1);
        if (!Rt[x][y - 1] && !U[x][y - 1]) go(x - 1, y - 1, d, p - 1);
        if (!Rt[x][y] && !U[x][y + 1]) go(x - 1, y + 1, d, p - 1);
    } else {
        if (!U[x + 1][y]) go(x + 1, y, d, p - 1);
        if (!Rt[x][y - 1] && !U[x + 1][y - 1]) go(x + 1, y - 1, d, p - 1);
        if (!Rt[x][y] && !U[x + 1][y + 1]) go(x + 1, y + 1, d, p - 1);
    }
}

void flow(int x, int y, int p, int q) {
    int v = (t[x][y] - t[p][q]) / 4;
    nt[x][y] -= v;
    nt[p][q] += v;
}

int main() {
    int dx[] = {0, 0, 0, -1, 1}, dy[] = {0, 1, -1, 0, 0};
    vector<pair<int, int>> heaters, spots;
    scanf("%d %d %d", &r, &c, &k);
    for (int i = 1; i <= r; i++)
        for (int j = 1; j <= c; j++) {
            scanf("%d", &a[i][j]);
            if (a[i][j] == 5) spots.push_back({i, j});
            else if (a[i][j]) heaters.push_back({i, j});
        }
    int w;
    scanf("%d", &w);
    for (int i = 0; i < w; i++) {
        int x, y, s;
        scanf("%d %d %d", &x, &y, &s);
        if (s) Rt[x][y] = true;
        else U[x][y] = true;
    }
    int ans;
    for (ans = 1; ans <= 100; ans++) {
        for (auto h : heaters) {
            memset(vis, 0, sizeof vis);
            int d = a[h.first][h.second];
            go(h.first + dx[d], h.second + dy[d], d, 5);
        }
        memcpy(nt, t, sizeof t);
        for (int i = 1; i <= r; i++)
            for (int j = 1; j <= c; j++) {
                if (i > 1 && !U[i][j]) flow(i, j, i - 1, j);
                if (j < c && !Rt[i][j]) flow(i, j, i, j + 1);
            }
        memcpy(t, nt, sizeof t);
        for (int i = 1; i <= r; i++)
            for (int j = 1; j <= c; j++)
                if ((i == 1 || j == 1 || i == r || j == c) && t[i][j]) t[i][j]--;
        bool ok = true;
        for (auto s : spots)
            if (t[s.first][s.second] < k) ok = false;
        if (ok) break;
    }
    printf("%d\n", ans);
    return 0;
}
