n, m = map(int, input().split())
a = list(map(int, input().split()))

prefix = [0]
for x in a:
    prefix.append(prefix[-1] + x)

count = 0
for i in range(n):
    for j in range(i + 1, n + 1):
        if (prefix[j] - prefix[i]) % m == 0:
            count += 1
print(count)
