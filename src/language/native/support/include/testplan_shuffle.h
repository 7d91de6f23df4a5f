// A shuffle under dictated dice. It is one draw, which chooses the item that comes first.
#ifndef TESTPLAN_SHUFFLE_H
#define TESTPLAN_SHUFFLE_H
#include <testplan.h>
#include <utility>

// Returns false, and does nothing, if the dice are not dictated.
template <class Position>
bool testplan_shuffle(Position first, Position last) {
    long long count = last - first, chosen;
    if (count == 0 || !testplan_draw_between(0, count - 1, &chosen)) return false;
    using std::swap;
    swap(first[0], first[chosen]);
    for (long long at = 1; at < count; at++) {
        swap(first[at], first[at + testplan_noise() % (count - at)]);
    }
    return true;
}
#endif
