#include <iostream>
using namespace std;

int R, C, T;
int A[51][51], B[51][51];
int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};
int up_, down_;

void spread() {
    for (int i = 0; i < R; i++) {
        for (int j = 0; j < C; j++) {
            if (A[i][j] > 5) {
                int amount = A[i][j] / 5;
                for (int d = 0; d < 4; d++) {
                    int x = i + dx[d], y = j + dy[d];
                    if (x < 0 || y < 0 || x >= R || y >= C || A[x][y] == -1) continue;
                    B[x][y] += amount;
                    B[i][j] -= amount;
                }
            }
        }
    }
    for (int i = 0; i < R; i++) {
        for (int j = 0; j < C; j++) {
            A[i][j] += B[i][j];
            B[i][j] = 0;
        }
    }
}

void clean() {
    for (int i = up_ - 1; i > 0; i--) A[i][0] = A[i - 1][0];
    for (int j = 0; j < C - 1; j++) A[0][j] = A[0][j + 1];
    for (int i = 0; i < up_; i++) A[i][C - 1] = A[i + 1][C - 1];
    for (int j = C - 1; j > 1; j--) A[up_][j] = A[up_][j - 1];
    A[up_][1] = 0;

    for (int i = down_ + 1; i < R - 1; i++) A[i][0] = A[i + 1][0];
    for (int j = 0; j < C - 1; j++) A[R - 1][j] = A[R - 1][j + 1];
    for (int i = R - 1; i > down_; i--) A[i][C - 1] = A[i - 1][C - 1];
    for (int j = C - 1; j > 1; j--) A[down_][j] = A[down_][j - 1];
    A[down_][1] = 0;
}

int main() {
    cin >> R >> C >> T;
    for (int i = 0; i < R; i++) {
        for (int j = 0; j < C; j++) {
            cin >> A[i][j];
            if (A[i][j] == -1) down_ = i;
        }
    }
    up_ = down_ - 1;
    while (T--) {
        spread();
        clean();
    }
    int sum = 0;
    for (int i = 0; i < R; i++)
        for (int j = 0; j < C; j++)
            if (A[i][j] > 0) sum += A[i][j];
    cout << sum;
    return 0;
}
