#include "check.h"

static uint64_t tolerance;

typedef dripfeed_fall machine;
#define F(name) dripfeed_fall_##name
#define STATE_SIZE DRIPFEED_FALL_STATE_SIZE
#define PROBLEM DRIPFEED_FALL_PROBLEM
#define INIT(m) F(init)(m, tolerance)
#define ZERO_IS_EMPTY (tolerance == 0)

/* Tries the earliest end first, and for each end the latest start first. */
static int32_t brute_force(const int64_t *values, size_t len, dripfeed_answer *out) {
    memset(out, 0, sizeof *out);
    for (size_t to = 1; to < len; to++) {
        int64_t highest_later = values[to];
        for (size_t from = to; from-- > 0;) {
            if (values[from] >= highest_later) highest_later = values[from];
            else if ((uint64_t)(highest_later - values[from]) > tolerance) break;
            dripfeed_answer fall = {(uint64_t)(values[from] - values[to]), from, to - from + 1};
            if (values[to] < values[from] && fall.value > out->value) *out = fall;
        }
    }
    return DRIPFEED_OK;
}

#include "machine_suite.h"

void test_fall(void) {
    tolerance = 0;
    example("9 9 5 5", 4, 1, 2);
    random_series();

    tolerance = 3;
    example("900 905 880 882 860 870 866", 45, 1, 4);
    run_machine_suite();

    tolerance = UINT64_MAX;
    example("10 12 7 9", 5, 1, 2);
    example("9223372036854775807 -9223372036854775808", UINT64_MAX, 0, 2);
}
