// Reads in the way that its argument names, and never flushes.
#include <conio.h>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <unistd.h>

int main(int, char **words) {
    std::string way = words[1], line;
    int a = 0, b = 0;
    char letters[9] = "";
    if (way == "unsynced") {
        std::ios::sync_with_stdio(false);
        std::cin.tie(nullptr);
    }
    std::cout << "Ready? ";
    if (way == "scanf") {
        scanf("%d %d", &a, &b);
        fprintf(stderr, "first ");
        printf("sum %d", a + b);
    } else if (way == "unsynced") {
        while (getline(std::cin, line)) std::cout << "length " << line.size() << " More? ";
        std::cout << "ended";
    } else if (way == "raw") {
        printf("read %d", (int)read(0, letters, 8));
    } else if (way == "keys") {
        scanf("%d", &a);
        while (!kbhit()) {}
        printf("key %c", getch());
    } else if (way == "flush") {
        scanf("%d", &a);
        fflush(stdin);
        printf("letter %c", getchar());
    } else if (way == "crash") {
        printf("last words");
        abort();
    } else if (way == "file") {
        std::ofstream("kept.txt") << 5;
        freopen(words[2], "r", stdin);
        std::cin >> a;
        scanf("%d", &b);
        printf("sum %d", a + b);
    }
}
