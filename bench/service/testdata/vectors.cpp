// The C++ solution of warm-air, with nothing but streams and vectors.
#include <iostream>
#include <vector>
using namespace std;

using Grid = vector<vector<int>>;
using Cell = pair<int, int>;

enum Direction { RIGHT, LEFT, UP, DOWN };
constexpr int DR[] = {0, 0, -1, 1};
constexpr int DC[] = {1, -1, 0, 0};
constexpr int MAX_ROUNDS = 100;

int rows, cols;
bool wall[20][20][4];

bool canStep(int r, int c, int d) {
    int nr = r + DR[d], nc = c + DC[d];
    return 0 <= nr && nr < rows && 0 <= nc && nc < cols && !wall[r][c][d];
}

void addHeater(Grid& gain, int row, int col, int d) {
    bool reached[20][20] = {};
    vector<Cell> wave = {{row + DR[d], col + DC[d]}};
    for (int heat = 5; heat > 0; heat--) {
        vector<Cell> ahead;
        for (auto [r, c] : wave) {
            if (reached[r][c]) continue;
            reached[r][c] = true;
            gain[r][c] += heat;
            if (canStep(r, c, d)) ahead.push_back({r + DR[d], c + DC[d]});
            for (int side : {d ^ 2, d ^ 3}) {
                int sr = r + DR[side], sc = c + DC[side];
                if (canStep(r, c, side) && canStep(sr, sc, d)) ahead.push_back({sr + DR[d], sc + DC[d]});
            }
        }
        wave = move(ahead);
    }
}

void playRound(Grid& temp, const Grid& gain) {
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) temp[r][c] += gain[r][c];
    const Grid before = temp;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            for (int d = 0; d < 4; d++)
                if (canStep(r, c, d)) temp[r][c] += (before[r + DR[d]][c + DC[d]] - before[r][c]) / 4;
            bool border = r == 0 || r == rows - 1 || c == 0 || c == cols - 1;
            if (border && temp[r][c] > 0) temp[r][c]--;
        }
}

int main() {
    int target, walls;
    cin >> rows >> cols >> target;
    Grid kind(rows, vector<int>(cols)), gain = kind, temp = kind;
    for (auto& row : kind)
        for (int& cell : row) cin >> cell;
    cin >> walls;
    while (walls--) {
        int x, y, t;
        cin >> x >> y >> t;
        x--, y--;
        if (t == 0)
            wall[x][y][UP] = wall[x - 1][y][DOWN] = true;
        else
            wall[x][y][RIGHT] = wall[x][y + 1][LEFT] = true;
    }

    vector<Cell> inspected;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            if (kind[r][c] == 5)
                inspected.emplace_back(r, c);
            else if (kind[r][c] != 0)
                addHeater(gain, r, c, kind[r][c] - 1);
        }

    int chocolates = 1;
    for (; chocolates <= MAX_ROUNDS; chocolates++) {
        playRound(temp, gain);
        bool warm = true;
        for (auto [r, c] : inspected) warm = warm && temp[r][c] >= target;
        if (warm) break;
    }
    cout << chocolates << '\n';
}
