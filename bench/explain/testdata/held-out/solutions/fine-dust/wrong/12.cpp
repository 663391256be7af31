#include <cstdio>
#include <vector>
using namespace std;
using Grid = vector<vector<int>>;
using Path = vector<pair<int, int>>;

int n, m, sec;

Grid diffuse(const Grid &g) {
    static const int di[] = {0, 1, 0, -1}, dj[] = {1, 0, -1, 0};
    Grid res = g;
    for (int i = 0; i < n; ++i)
        for (int j = 0; j < m; ++j) {
            if (g[i][j] < 5) continue;
            for (int d = 0; d < 4; ++d) {
                int a = i + di[d], b = j + dj[d];
                if (a < 0 || a >= n || b < 0 || b >= m || g[a][b] < 0) continue;
                res[a][b] += g[i][j] / 5;
                res[i][j] -= g[i][j] / 5;
            }
        }
    return res;
}

void shift(Grid &g, const Path &p) {
    int carry = 0;
    for (auto &c : p) swap(carry, g[c.first][c.second]);
}

int main() {
    scanf("%d %d %d", &n, &m, &sec);
    Grid g(n, vector<int>(m));
    vector<int> air;
    for (int i = 0; i < n; ++i)
        for (int j = 0; j < m; ++j) {
            scanf("%d", &g[i][j]);
            if (g[i][j] < 0) air.push_back(i);
        }

    Path hi, lo;
    for (int j = 1; j < m - 1; ++j) hi.emplace_back(air[0], j);
    for (int i = air[0]; i > 0; --i) hi.emplace_back(i, m - 1);
    for (int j = m - 1; j > 0; --j) hi.emplace_back(0, j);
    for (int i = 0; i < air[0]; ++i) hi.emplace_back(i, 0);

    for (int j = 1; j < m - 1; ++j) lo.emplace_back(air[1], j);
    for (int i = air[1]; i < n; ++i) lo.emplace_back(i, m - 1);
    for (int j = m - 1; j > 0; --j) lo.emplace_back(n - 1, j);
    for (int i = n - 1; i > air[1]; --i) lo.emplace_back(i, 0);

    while (sec--) {
        g = diffuse(g);
        shift(g, hi);
        shift(g, lo);
    }
    long long ans = 2;
    for (auto &row : g)
        for (int v : row) ans += v;
    printf("%lld\n", ans);
}
