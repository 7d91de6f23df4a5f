/* Linux and macOS: a stream can be given a function of ours to fill its buffer with. */
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#define REPLACES __attribute__((weak))

static int message_pipe = -1;

static void *real_function(const char *name) { return dlsym(RTLD_NEXT, name); }

static long read_from(int file, void *bytes, size_t most) {
    struct iovec room = {bytes, most};
    return readv(file, &room, 1);
}

static long read_pipe(char *bytes, size_t most) { return read_from(0, bytes, most); }

/* A copy, since the program may close its output or send it to a file. */
static void keep_message_pipe(void) { message_pipe = fcntl(1, F_DUPFD, 20); }

static void write_message(char *bytes, size_t length) {
    struct iovec message = {bytes, length};
    if (writev(message_pipe, &message, 1) < 0) message_pipe = -1;
}

static int is_input_taken;

/* The program's own `read(0, …)`. The C library's streams do not come this way. */
REPLACES ssize_t read(int file, void *bytes, size_t most) {
    return file == 0 && is_input_taken ? read_typed(bytes, most) : read_from(file, bytes, most);
}

static void give_input_back(void);

/* `freopen("in.txt", "r", stdin)` reads that file from then on. */
REPLACES FILE *freopen(const char *path, const char *mode, FILE *stream) {
    FILE *(*real)(const char *, const char *, FILE *) = real_function("freopen");
    if (stream != stdin || !is_input_taken) return real(path, mode, stream);
    is_input_taken = 0;
    give_input_back();
    return real(path, mode, stdin);
}

#if defined(__GLIBC__)

static FILE *real_input;

/* C++ keeps the stream that it saw first, so that one has to follow a `freopen` too. */
static ssize_t fill(void *unused, char *bytes, size_t most) {
    return is_input_taken ? read_typed(bytes, most) : (ssize_t)fread(bytes, 1, 1, real_input);
}

/* With this, `fflush(stdin)` and `rewind(stdin)` drop the rest of the line, as on Windows. */
static int agree_to_seek(void *unused, off64_t *offset, int from) {
    *offset = 0;
    return 0;
}

static void take_over_input(void) {
    cookie_io_functions_t functions = {.read = fill, .seek = agree_to_seek};
    real_input = stdin;
    stdin = fopencookie(NULL, "r", functions);
    stdin->_fileno = 0;
    is_input_taken = 1;
}

static void give_input_back(void) { stdin = real_input; }

/* Before the C++ library starts, which is earlier than any constructor. */
static void start_first(int count, char **arguments, char **environment) { start(environment); }
__attribute__((used, section(".preinit_array"))) static void (*first)(int, char **, char **) =
    start_first;

#elif defined(__APPLE__)

static int fill(void *unused, char *bytes, int most) { return read_typed(bytes, most); }

static void take_over_input(void) {
    stdin->_read = fill;
    is_input_taken = 1;
}

/* `freopen` sets the stream's functions anew. */
static void give_input_back(void) {}

__attribute__((constructor)) static void start_first(int count, char **arguments, char **environment) {
    start(environment);
}

#else
#error "testplan needs the GNU C library, macOS or Windows"
#endif
