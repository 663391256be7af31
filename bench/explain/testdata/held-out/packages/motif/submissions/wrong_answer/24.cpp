#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<int> getPi(const string &p) {
    vector<int> pi(p.size(), 0);
    int j = 0;
    for (int i = 1; i < (int)p.size(); i++) {
        if (j > 0 && p[i] != p[j]) j = pi[j - 1];
        if (p[i] == p[j]) pi[i] = ++j;
    }
    return pi;
}

int main() {
    string s, p;
    cin >> s >> p;
    vector<int> pi = getPi(p);
    int n = s.size(), m = p.size();
    int cnt = 0, first = -1, j = 0;
    for (int i = 0; i < n; i++) {
        while (j > 0 && s[i] != p[j]) j = pi[j - 1];
        if (s[i] == p[j]) j++;
        if (j == m) {
            if (cnt == 0) first = i - m + 2;
            cnt++;
            j = pi[j - 1];
        }
    }
    cout << cnt << " " << first << endl;
    return 0;
}
