#include <iostream>
#include <map>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    map<long long, int> seen;
    seen[0] = 1;
    long long sum = 0, ans = 0;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        sum += x;
        long long r = sum % m;
        ans += seen[r];
        seen[r]++;
    }
    cout << ans << "\n";
    return 0;
}
