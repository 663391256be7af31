#include <iostream>
#include <set>
#include <vector>
using namespace std;
typedef pair<int, int> pii;
#define rep(i, a, b) for (int i = (a); i <= (b); i++)

const int P = 6;
int n, m, K;
int kind[40][40], heat[40][40], gain[40][40];
bool blocked[40][40][3][3];
const int dy[] = {0, 0, 0, -1, 1}, dx[] = {0, 1, -1, 0, 0};

bool pass(int y, int x, int a, int b) { return !blocked[y][x][a + 1][b + 1]; }
bool inside(int y, int x) { return y > P && y <= P + n && x > P && x <= P + m; }

void heater(int y, int x, int d) {
    int a = dy[d], b = dx[d];
    set<pii> cur = {{y + a, x + b}};
    for (int k = 5; k >= 1; k--) {
        set<pii> nxt;
        for (pii p : cur) {
            int cy = p.first, cx = p.second;
            if (inside(cy, cx)) gain[cy][cx] += k;
            rep(s, -1, 1) {
                int sy = cy + s * b, sx = cx + s * a;
                if (pass(cy, cx, s * b, s * a) && pass(sy, sx, a, b)) nxt.insert({sy + a, sx + b});
            }
        }
        cur = nxt;
    }
}

bool step() {
    vector<vector<int>> delta(40, vector<int>(40));
    rep(i, P + 1, P + n) rep(j, P + 1, P + m) heat[i][j] += gain[i][j];
    rep(i, P + 1, P + n) rep(j, P + 1, P + m) rep(d, 1, 4) {
        int y = i + dy[d], x = j + dx[d];
        if (!inside(y, x) || !pass(i, j, dy[d], dx[d]) || heat[i][j] <= heat[y][x]) continue;
        int v = (heat[i][j] - heat[y][x]) / 4;
        delta[i][j] -= v;
        delta[y][x] += v;
    }
    bool fin = true;
    rep(i, P + 1, P + n) rep(j, P + 1, P + m) {
        heat[i][j] += delta[i][j];
        if (heat[i][j] > 0 && (i == P + 1 || i == P + n || j == P + 1 || j == P + m)) heat[i][j]--;
        if (kind[i][j] == 5 && heat[i][j] < K) fin = false;
    }
    return fin;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> m >> K;
    rep(i, P + 1, P + n) rep(j, P + 1, P + m) cin >> kind[i][j];
    int w;
    cin >> w;
    while (w--) {
        int y, x, t;
        cin >> y >> x >> t;
        y += P, x += P;
        if (t == 0) blocked[y][x][0][1] = blocked[y - 1][x][2][1] = true;
        else blocked[y][x][1][2] = blocked[y][x + 1][1][0] = true;
    }
    rep(i, P + 1, P + n) rep(j, P + 1, P + m)
        if (kind[i][j] && kind[i][j] < 5) heater(i, j, kind[i][j]);
    int res = 1;
    while (res <= 100 && !step()) res++;
    cout << res << endl;
}
