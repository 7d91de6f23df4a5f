/* The keyboard: the program says that it waits exactly when it has used all that was typed.
 *
 * Each input comes after a line that gives its length in bytes, and then any new dice. */

/* What has come through the pipe and is not used yet. */
static char received[4096];
static long received_at, received_end;
/* How many bytes of the latest input the program has yet to read. */
static unsigned long long unread;

static int receive(void) {
    if (received_at == received_end) {
        long length = read_pipe(received, sizeof received);
        if (length <= 0) return EOF;
        received_at = 0;
        received_end = length;
    }
    return (unsigned char)received[received_at++];
}

/* Returns 0 at the end of the input. */
static int wait_for_input(void) {
    static char *line;
    static size_t room;
    while (unread == 0) {
        fflush(stdout);
        say("waiting");
        size_t length = 0;
        for (int byte = 0; byte != '\n';) {
            if ((byte = receive()) == EOF) return 0;
            if (length + 2 > room && !(line = realloc(line, room += 256))) return 0;
            line[length++] = byte;
        }
        line[length] = '\0';
        char *rest = line;
        unread = take_number(&rest);
        dictate(rest);
        turn++;
        draws_in_turn = 0;
    }
    return 1;
}

static long read_typed(char *bytes, size_t most) {
    static int has_ended;
    if (has_ended || (has_ended = !wait_for_input())) return 0;
    size_t length = 0;
    for (; length < most && unread > 0; unread--) bytes[length++] = receive();
    return length;
}

/* As on Windows, a key passes by whatever `scanf` has left of its line, and Enter is '\r'. */
int testplan_key(void) {
    char typed;
    int key = !testplan_has_turns ? getchar() : read_typed(&typed, 1) ? (unsigned char)typed : EOF;
    return key == '\n' ? '\r' : key;
}

/* A program that asks again and again is waiting for a key. */
int testplan_key_is_down(void) {
    static int times_asked;
    if (unread == 0 && ++times_asked < 100) return 0;
    times_asked = 0;
    return !testplan_has_turns || wait_for_input();
}

/* No program is started. `pause`, `cls` and `color` are then as good as done. */
REPLACES int system(const char *command) { return 0; }
