/* The smallest program that takes ten turns: the benchmark measures the runner, and not this. */
#include <stdio.h>

int main(void) {
    int pile = 10000, count;
    for (int turn = 0; turn < 10; turn++) {
        printf("The pile has %d\nHow many? ", pile);
        if (scanf("%d", &count) != 1) return 1;
        pile -= count;
    }
    printf("%d are left\n", pile);
    return 0;
}
