/* Tries what its first argument names, on the second, and says whether it was let. */
#include <arpa/inet.h>
#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int try(char *what, char *it) {
    static char block[1 << 20];
    if (!strcmp(what, "read")) return fopen(it, "r") != NULL;
    if (!strcmp(what, "list")) return opendir(it) != NULL;
    if (!strcmp(what, "write")) return fopen(it, "w") != NULL;
    if (!strcmp(what, "remove")) return remove(it) == 0;
    if (!strcmp(what, "chmod")) return chmod(it, 0) == 0;
    if (!strcmp(what, "link")) return symlink(it, "link") == 0 || link(it, "link") == 0;
    if (!strcmp(what, "variable")) return getenv(it) != NULL;
    if (!strcmp(what, "fork")) return fork() >= 0;
    if (!strcmp(what, "signal")) return kill(getppid(), 0) == 0;
    if (!strcmp(what, "memory")) return malloc((size_t)atoi(it) << 20) != NULL;
    if (!strcmp(what, "hide")) return mkdir(it, 0300) == 0 && chdir(it) == 0 && mkdir(it, 0) == 0;
    if (!strcmp(what, "fill")) {
        FILE *file = fopen("big", "w");
        signal(SIGXFSZ, SIG_IGN);
        for (int left = atoi(it); left > 0; left--) fwrite(block, 1, sizeof block, file);
        return !ferror(file);
    }
    if (!strcmp(what, "connect")) {
        struct sockaddr_in to = {AF_INET, htons(atoi(it)), {htonl(INADDR_LOOPBACK)}};
        return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0;
    }
    if (!strcmp(what, "spin")) {
        fopen("spinning", "w");
        for (;;) {}
    }
    while (!strcmp(what, "flood")) puts(it);
    exit(3);
}

int main(int count, char **words) { puts(try(words[1], words[2]) ? "allowed" : "refused"); }
