#include "check.h"

typedef dripfeed_percent_fall machine;
#define F(name) dripfeed_percent_fall_##name
#define STATE_SIZE DRIPFEED_PERCENT_FALL_STATE_SIZE
#define PROBLEM DRIPFEED_PERCENT_FALL_PROBLEM
#define MOSTLY_POSITIVE 1

/* Whether a / b < c / d, by continued fractions, which share nothing with the library's products. */
static int is_less(int64_t a, int64_t b, int64_t c, int64_t d) {
    if (a / b != c / d) return a / b < c / d;
    if (a % b == 0 || c % d == 0) return c % d != 0;
    return is_less(d, c % d, b, a % b);
}

/* The suite's values are below 2^56, so ten times a remainder fits. */
static uint64_t rounded(int64_t part, int64_t whole) {
    int64_t digits = part / whole, rest = part % whole;
    for (int place = 0; place < 8; place++) {
        digits = 10 * digits + 10 * rest / whole;
        rest = 10 * rest % whole;
    }
    return (uint64_t)(digits + (2 * rest > whole || (2 * rest == whole && digits % 2)));
}

static int32_t brute_force(const int64_t *values, size_t len, dripfeed_answer *out) {
    dripfeed_answer best = {0, 0, 0};
    int64_t drop = 0, peak = 1;
    for (size_t to = 0; to < len; to++) {
        size_t from = to;
        if (values[to] < 0) return DRIPFEED_ERR_NEGATIVE_VALUE;
        /* The nearest of the highest values, or for a fall to 0 the nearest above 0. */
        for (size_t at = to; at-- > 0 && (values[to] > 0 || from == to);)
            if (values[at] > values[from]) from = at;
        if (from < to && is_less(drop, peak, values[from] - values[to], values[from])) {
            peak = values[from];
            drop = peak - values[to];
            best.start = from;
            best.len = to + 1 - from;
        }
    }
    best.value = rounded(drop, peak);
    *out = best;
    return DRIPFEED_OK;
}

#include "machine_suite.h"

void test_percent_fall(void) {
    example("10 5 100 60", 50000000, 0, 2);
    example("3 2", 33333333, 0, 2);
    example("0 0 4 4 0 0", 100000000, 3, 2);
    example("4 2 8 4", 50000000, 0, 2);
    example("9223372036854775806 4611686018427387903 9223372036854775807 4611686018427387903",
            50000000, 2, 2);
    run_machine_suite();
}
