#include <iostream>
using namespace std;

const int BIG = 987654321;
int d[10001];

int main() {
    int N, T;
    cin >> N >> T;
    for (int i = 1; i <= T; i++) d[i] = BIG;
    for (int i = 0; i < N; i++) {
        int s;
        cin >> s;
        for (int j = s; j <= T; j++) {
            if (d[j - s] != BIG) d[j] = d[j - s] + 1;
        }
    }
    cout << (d[T] == BIG ? -1 : d[T]) << '\n';
}
