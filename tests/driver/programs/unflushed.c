/* Never flushes, so on a pipe its prompts would come last. */
#include <stdio.h>
#include <unistd.h>

int main(void) {
    int first, second;
    printf("First: ");
    if (scanf("%d", &first) != 1) return 1;
    printf("Thinking\n");
    usleep(300000);
    printf("Second: ");
    if (scanf("%d", &second) != 1) return 1;
    printf("Sum %d\n", first + second);
    return 0;
}
