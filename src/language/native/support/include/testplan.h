/* What the support code offers to the headers that stand in for the system's. */
#ifndef TESTPLAN_H
#define TESTPLAN_H
#ifdef __cplusplus
extern "C" {
#endif

/* Whether the input is typed turn by turn, and not sent whole. */
extern int testplan_has_turns;
int testplan_key(void);
int testplan_key_is_down(void);

/* Each of these takes the next dictated draw, or returns 0 if the dice are not dictated. */
int testplan_draw_fraction(double *fraction);
int testplan_draw_between(long long low, long long high, long long *number);
int testplan_draw_raw(unsigned long long low, unsigned long long high, unsigned long long *number);

/* The case's seed if `given` came from the clock, and else `given` itself. */
unsigned long long testplan_seed(unsigned long long given);
/* Whether no seed of this program can be taken for a fixed one. */
int testplan_all_seeds_vary(void);
/* The next number of a series that the case's seed fixes. */
unsigned long long testplan_noise(void);

#ifdef __cplusplus
}
#endif
#endif
