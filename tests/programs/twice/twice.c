#include <stdio.h>

int main(void) {
    int number;
    printf("Number: ");
    scanf("%d", &number);
    printf("Twice that is %d\n", 2 * number);
}
