/* Reads whole numbers to the end of the input. Prints the largest, and how often it came. */

#include <stdio.h>

int main(void) {
    long number, largest = 0;
    int times = 0;
    while (scanf("%ld", &number) == 1) {
        if (times == 0 || number > largest) {
            largest = number;
            times = 1;
        } else if (number == largest) {
            times++;
        }
    }
    if (times == 0) {
        printf("No numbers\n");
    } else {
        printf("Largest: %ld\nTimes: %d\n", largest, times);
    }
    return 0;
}
