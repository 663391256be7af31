#include <iostream>
#include <queue>
using namespace std;

struct Dust { int r, c, amount; };
int R, C, T;
int arr[55][55];
int machine[2], mc;
int dr[4] = {0, -1, 0, 1};
int dc[4] = {1, 0, -1, 0};

bool inRange(int r, int c) { return r >= 0 && r < R && c >= 0 && c < C; }

void wind(int row, int turn) {
    int r = row, c = 1, d = 0, before = 0;
    while (arr[r][c] != -1) {
        int keep = arr[r][c];
        arr[r][c] = before;
        before = keep;
        if (!inRange(r + dr[d], c + dc[d])) d = (d + turn) % 4;
        r += dr[d];
        c += dc[d];
    }
}

int main() {
    ios_base::sync_with_stdio(0);
    cin.tie(0);
    cin >> R >> C >> T;
    for (int i = 0; i < R; i++)
        for (int j = 0; j < C; j++) {
            cin >> arr[i][j];
            if (arr[i][j] == -1) machine[mc++] = i;
        }

    for (int t = 0; t < T; t++) {
        queue<Dust> q;
        for (int i = 0; i < R; i++)
            for (int j = 0; j < C; j++)
                if (arr[i][j] >= 5) q.push({i, j, arr[i][j] / 5});
        if (q.empty()) break;

        while (!q.empty()) {
            Dust cur = q.front();
            q.pop();
            for (int d = 0; d < 4; d++) {
                int nr = cur.r + dr[d], nc = cur.c + dc[d];
                if (!inRange(nr, nc) || arr[nr][nc] == -1) continue;
                arr[nr][nc] += cur.amount;
                arr[cur.r][cur.c] -= cur.amount;
            }
        }
        wind(machine[0], 1);
        wind(machine[1], 3);
    }

    int answer = 0;
    for (int i = 0; i < R; i++)
        for (int j = 0; j < C; j++)
            if (arr[i][j] != -1) answer += arr[i][j];
    cout << answer << "\n";
    return 0;
}
