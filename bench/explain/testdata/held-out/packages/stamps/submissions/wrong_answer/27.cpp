#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, t;
    cin >> n >> t;
    vector<int> v(n);
    for (int i = 0; i < n; i++) cin >> v[i];
    sort(v.rbegin(), v.rend());

    int best = -1;
    for (int start = 0; start < n; start++) {
        int left = t, used = 0;
        for (int i = start; i < n; i++) {
            used += left / v[i];
            left %= v[i];
        }
        if (left == 0 && (best == -1 || used < best)) best = used;
    }
    cout << best << endl;
    return 0;
}
