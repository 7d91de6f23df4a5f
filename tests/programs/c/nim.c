#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int pile[3] = {10, 10, 10};

static int over(void) { return pile[0] + pile[1] + pile[2] == 0; }

static void board(void) { printf("  A   B   C\n%3d %3d %3d\n", pile[0], pile[1], pile[2]); }

int main(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    srand((unsigned)now.tv_nsec);
    for (;;) {
        char word[64];
        int p, n;
        board();
        printf("Enter pile: ");
        if (scanf("%63s", word) != 1) return 1;
        p = toupper((unsigned char)word[0]) - 'A';
        if (word[1] || p < 0 || p > 2 || pile[p] == 0) {
            puts("Bad pile.");
            continue;
        }
        printf("Enter amount: ");
        if (scanf("%d", &n) != 1) return 1;
        if (n < 1 || n > pile[p]) {
            puts("Bad amount.");
            continue;
        }
        pile[p] -= n;
        if (over()) {
            puts("You lost.");
            return 0;
        }
        board();
        do p = rand() % 3; while (pile[p] == 0);
        n = rand() % pile[p] + 1;
        pile[p] -= n;
        printf("Computer: %d from %c\n", n, 'A' + p);
        if (over()) {
            puts("You won.");
            return 0;
        }
    }
}
