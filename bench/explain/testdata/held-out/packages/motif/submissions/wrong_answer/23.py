text = input().strip()
word = input().strip()

found = []
pos = text.find(word)
while pos != -1:
    found.append(pos + 1)
    pos = text.find(word, pos + len(word))

if found:
    print(len(found), found[0])
else:
    print(0, -1)
