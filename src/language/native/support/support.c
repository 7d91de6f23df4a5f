/* Linked into every C and C++ program: it says when the program waits, and sets its random draws.
 *
 * session.rs writes the settings and the input, and handshake.rs reads the messages.
 *
 * A student may well have a `read`, a `write` or a `time` of their own. So this code calls no
 * function with an everyday name, and a student's definition wins over each one that it replaces. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "include/testplan.h"

int testplan_has_turns;
/* How many inputs have been typed. */
static unsigned long long turn;

static void start(char **environment);
static long read_typed(char *bytes, size_t most);

/* Each system's file gives REPLACES, `real_function`, `read_pipe`, `keep_message_pipe`,
 * `write_message` and `take_over_input`, and has `start` called before the program's own code. */
#ifdef _WIN32
#include "windows.c"
#else
#include "unix.c"
#endif

static void say(const char *message) {
    char whole[100];
    write_message(whole, snprintf(whole, sizeof whole, "\033_%s\033\\", message));
}

/* Reads a number, and moves `text` past it. */
static unsigned long long take_number(char **text) { return strtoull(*text, text, 10); }

#include "dice.c"
#include "console.c"

/* The settings are: whether there are turns, whether all seeds vary, the seed, the most draws in a
 * turn, and then any dice. */
static void start(char **environment) {
    static const char name[] = "TESTPLAN_SETTINGS=";
    for (; *environment; environment++) {
        if (strncmp(*environment, name, sizeof name - 1) != 0) continue;
        char *settings = *environment + sizeof name - 1;
        testplan_has_turns = take_number(&settings);
        all_seeds_vary = take_number(&settings);
        case_seed = take_number(&settings);
        max_draws_in_a_turn = take_number(&settings);
        dictate(settings);
        if (testplan_has_turns || dice.size) keep_message_pipe();
        if (!testplan_has_turns) return;
        /* As on a console: both streams in order, and nothing lost in a crash. */
        setvbuf(stdout, NULL, _IONBF, 0);
        setvbuf(stderr, NULL, _IONBF, 0);
        take_over_input();
    }
}
