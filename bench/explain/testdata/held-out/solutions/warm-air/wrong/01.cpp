#include <iostream>
#include <queue>
#include <vector>
#include <cstring>
using namespace std;

int R, C, K, W;
int board[22][22], temp[22][22];
bool wall[22][22][4], visited[22][22];
int dx[4] = {0, 0, -1, 1};
int dy[4] = {1, -1, 0, 0};
struct Node { int x, y, k; };

bool canGo(int x, int y, int d) {
    int nx = x + dx[d], ny = y + dy[d];
    if (nx < 1 || ny < 1 || nx > R || ny > C) return false;
    return !wall[x][y][d];
}

void blow(int x, int y, int d) {
    memset(visited, 0, sizeof(visited));
    queue<Node> q;
    q.push({x + dx[d], y + dy[d], 5});
    while (!q.empty()) {
        Node c = q.front();
        q.pop();
        if (visited[c.x][c.y]) continue;
        visited[c.x][c.y] = true;
        temp[c.x][c.y] += c.k;
        if (c.k == 1) continue;
        if (canGo(c.x, c.y, d)) q.push({c.x + dx[d], c.y + dy[d], c.k - 1});
        for (int s = 0; s < 4; s++) {
            if (s / 2 == d / 2 || !canGo(c.x, c.y, s)) continue;
            int sx = c.x + dx[s], sy = c.y + dy[s];
            if (canGo(sx, sy, d)) q.push({sx + dx[d], sy + dy[d], c.k - 1});
        }
    }
}

void control() {
    int diff[22][22] = {};
    for (int i = 1; i <= R; i++)
        for (int j = 1; j <= C; j++)
            for (int d = 0; d < 4; d++) {
                if (!canGo(i, j, d)) continue;
                int ni = i + dx[d], nj = j + dy[d];
                if (temp[i][j] > temp[ni][nj]) {
                    int v = (temp[i][j] - temp[ni][nj]) / 4;
                    diff[i][j] -= v;
                    diff[ni][nj] += v;
                }
            }
    for (int i = 1; i <= R; i++)
        for (int j = 1; j <= C; j++) temp[i][j] += diff[i][j];
}

void cool() {
    for (int j = 1; j <= C; j++) {
        if (temp[1][j] > 0) temp[1][j]--;
        if (temp[R][j] > 0) temp[R][j]--;
    }
    for (int i = 1; i <= R; i++) {
        if (temp[i][1] > 0) temp[i][1]--;
        if (temp[i][C] > 0) temp[i][C]--;
    }
}

bool check() {
    for (int i = 1; i <= R; i++)
        for (int j = 1; j <= C; j++)
            if (board[i][j] == 5 && temp[i][j] < K) return false;
    return true;
}

int main() {
    cin >> R >> C >> K;
    for (int i = 1; i <= R; i++)
        for (int j = 1; j <= C; j++) cin >> board[i][j];
    cin >> W;
    while (W--) {
        int x, y, t;
        cin >> x >> y >> t;
        if (t == 0) wall[x][y][2] = wall[x - 1][y][3] = true;
        else wall[x][y][0] = wall[x][y + 1][1] = true;
    }
    int choco = 0;
    while (choco <= 100) {
        for (int i = 1; i <= R; i++)
            for (int j = 1; j <= C; j++)
                if (board[i][j] >= 1 && board[i][j] <= 4) blow(i, j, board[i][j] - 1);
        control();
        cool();
        choco++;
        if (check()) break;
    }
    cout << choco << '\n';
}
