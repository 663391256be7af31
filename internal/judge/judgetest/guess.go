package judgetest

// GuessInteractor speaks the kattis protocol. Its input is a number from 1 to 1000, and it gives ten guesses.
const GuessInteractor = `#include <stdio.h>
int main(int argc, char **argv) {
	int secret, guess;
	if (fscanf(fopen(argv[1], "r"), "%d", &secret) != 1) return 1;
	for (int i = 0; i < 10; i++) {
		if (scanf("%d", &guess) != 1 || guess < 1 || guess > 1000) return 43;
		puts(guess < secret ? "higher" : guess > secret ? "lower" : "correct");
		fflush(stdout);
		if (guess == secret) return 42;
	}
	return 43;
}
`

// Guesser is a C program for GuessInteractor. Its statements may call search() and ask(number), and clear flushes.
func Guesser(statements string) string {
	return `#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int flushes = 1;
char ask(int guess) {
	char reply[16];
	printf("%d\n", guess);
	if (flushes) fflush(stdout);
	if (scanf("%15s", reply) != 1) abort();
	return reply[0];
}
void search(void) {
	for (int low = 1, high = 1000;;) {
		int middle = (low + high) / 2;
		char reply = ask(middle);
		if (reply == 'c') return;
		if (reply == 'h') low = middle + 1; else high = middle - 1;
	}
}
int main(void) { ` + statements + ` }
`
}
