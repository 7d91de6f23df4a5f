/* Random draws: dictated where the case says so, and else the C library's own, from a seed that
 * repeats. A seed that the program fixes is kept, so it prints what it would print anywhere. */

typedef unsigned long long Number;

static Number case_seed, max_draws_in_a_turn, draws_in_turn;
static int all_seeds_vary, were_let_go;

static struct {
    /* How many numbers the dictated range holds. 0 if nothing is dictated. */
    Number size;
    /* For each draw to come: how far up the range it is, and its place in 2^53 parts. */
    char *to_come;
    Number offset;
    double place;
} dice;

static void dictate(char *text) {
    static char *kept;
    Number size = take_number(&text);
    if (size == 0) return;
    free(kept);
    dice.to_come = kept = strdup(text);
    dice.size = kept ? size : 0;
}

/* Moves on to the next dictated draw, if there is one. The last one repeats. */
static int draw(const char *message) {
    if (dice.size == 0 || were_let_go) return 0;
    if (++draws_in_turn > max_draws_in_a_turn) {
        were_let_go = 1;
        say("let-go");
        return 0;
    }
    if (*dice.to_come == ' ') {
        dice.offset = take_number(&dice.to_come);
        dice.place = take_number(&dice.to_come) / (double)(1ULL << 53);
    }
    say(message);
    return 1;
}

int testplan_draw_fraction(double *fraction) {
    if (!draw("drew")) return 0;
    *fraction = dice.place;
    return 1;
}

int testplan_draw_between(long long low, long long high, long long *number) {
    if (dice.size == 0) return 0;
    char message[60];
    snprintf(message, sizeof message, "drew %lld %lld", low, high);
    if (!draw(message)) return 0;
    Number span = (Number)high - low;
    *number = low + (span + 1 == dice.size ? dice.offset : (Number)(dice.place * (span + 1.0)));
    return 1;
}

static Number common_divisor(Number a, Number b) { return b ? common_divisor(b, a % b) : a; }

/* The least common multiple of `step` and `size`, or `step` if that would pass `most`. */
static Number widened(Number step, Number size, Number most) {
    Number factor = size / common_divisor(step, size);
    return size && factor <= most / step ? step * factor : step;
}

/* A number near `high` that is also the top modulo the dictated size, and modulo as many others as
 * fit: first those that a slip would give, then the small ones. */
static Number top_up_to(Number high) {
    Number size = dice.size, step = size, room = high / size / 2;
    Number slips[] = {size + 1, size - 1, size * 10};
    for (int at = 0; at < 3; at++) step = widened(step, slips[at], room);
    for (Number other = 2; other <= 100; other++) step = widened(step, other, room);
    /* Not the very top, which a float rounds up and a careful program throws away. */
    return (high - high / size / 64) / step * step - 1;
}

/* The call shows no range. So the number has the dictated place both ways that a program may use
 * it: modulo the size of the range, and scaled from 0..high. */
static Number raw_up_to(Number high) {
    Number size = dice.size, offset = dice.offset;
    if (size >= high / 2) return offset <= high ? offset : (Number)(dice.place * high);
    if (offset == 0) return 0;
    if (offset == size - 1) return top_up_to(high);
    /* The middle of the stretch that gives this offset, whether it is cut off or rounded. */
    double from = (double)offset / size, to = (offset + 1.0) / size, half = 0.5 / (size - 1);
    if (from < dice.place - half) from = dice.place - half;
    if (to > dice.place + half) to = dice.place + half;
    Number scaled = (from + to) / 2 * high;
    Number below = scaled - scaled % size + offset;
    if (below > scaled) return below - scaled > size / 2 && below >= size ? below - size : below;
    return scaled - below > size / 2 && below + size <= high ? below + size : below;
}

int testplan_draw_raw(Number low, Number high, Number *number) {
    if (!draw("drew")) return 0;
    *number = raw_up_to(high);
    /* Some engines start at 1. */
    if (*number < low) *number += dice.size;
    return 1;
}

/* SplitMix64, so that seeds 1 and 2 give series that have nothing in common. */
static Number mixed(Number index) {
    Number bits = case_seed * 0xd1342543de82ef95 + (index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

Number testplan_noise(void) {
    static Number count;
    return mixed(count++);
}

int testplan_all_seeds_vary(void) { return all_seeds_vary; }

Number testplan_seed(Number given) {
    static Number times_seeded;
    if (all_seeds_vary) return testplan_noise();
    struct timeval now;
    gettimeofday(&now, NULL);
    if ((unsigned)(now.tv_sec - given + 3600) > 7200) return given;
    /* As with the real clock, seeding twice at once gives the same draws. A second passes with each
     * input, and in a long loop. */
    return mixed((turn + 1) << 32 | times_seeded++ / 1000);
}

/* The C library's own function of this name and type. */
#define REAL(name) ({ static void *found; (__typeof__(&name))(found ? found : (found = real_function(#name))); })

REPLACES void srand(unsigned seed) { REAL(srand)(testplan_seed(seed)); }

REPLACES int rand(void) {
    Number number;
    return testplan_draw_raw(0, RAND_MAX, &number) ? (int)number : REAL(rand)();
}

#ifndef _WIN32
REPLACES void srandom(unsigned seed) { REAL(srandom)(testplan_seed(seed)); }

REPLACES void srand48(long seed) { REAL(srand48)(testplan_seed(seed)); }

REPLACES long random(void) {
    Number number;
    return testplan_draw_raw(0, 0x7fffffff, &number) ? (long)number : REAL(random)();
}

REPLACES long lrand48(void) {
    Number number;
    return testplan_draw_raw(0, 0x7fffffff, &number) ? (long)number : REAL(lrand48)();
}

REPLACES double drand48(void) {
    double fraction;
    return testplan_draw_fraction(&fraction) ? fraction : REAL(drand48)();
}

REPLACES unsigned arc4random(void) {
    Number number;
    return testplan_draw_raw(0, ~0u, &number) ? number : testplan_noise() >> 32;
}

REPLACES unsigned arc4random_uniform(unsigned size) {
    long long number;
    if (size == 0) return 0;
    return testplan_draw_between(0, size - 1, &number) ? (Number)number : testplan_noise() % size;
}
#endif
