#include "check.h"

static uint64_t tolerance;

typedef dripfeed_tolerant_uspon machine;
#define F(name) dripfeed_tolerant_uspon_##name
#define STATE_SIZE DRIPFEED_TOLERANT_USPON_STATE_SIZE
#define PROBLEM DRIPFEED_TOLERANT_USPON_PROBLEM
#define INIT(m) F(init)(m, tolerance)
#define ZERO_IS_EMPTY (tolerance == 0)

/* Tries the earliest end first, and for each end the latest start first. */
static int32_t brute_force(const int64_t *values, size_t len, dripfeed_answer *out) {
    memset(out, 0, sizeof *out);
    for (size_t to = 1; to < len; to++) {
        int64_t lowest_later = values[to];
        for (size_t from = to; from-- > 0;) {
            if (values[from] <= lowest_later) lowest_later = values[from];
            else if ((uint64_t)(values[from] - lowest_later) > tolerance) break;
            dripfeed_answer climb = {(uint64_t)(values[to] - values[from]), from, to - from + 1};
            if (values[to] > values[from] && climb.value > out->value) *out = climb;
        }
    }
    return DRIPFEED_OK;
}

#include "machine_suite.h"

void test_tolerant_uspon(void) {
    tolerance = 0;
    example("100 120 119 140 140 160", 41, 2, 4);
    example("5 5 9 9", 4, 1, 2);
    random_series();
    machine strict = pushed(NULL, 0);

    tolerance = 1;
    example("100 120 119 140 140 160", 60, 0, 6);
    run_machine_suite();
    machine lenient = pushed(NULL, 0);
    CHECK(F(merge)(&strict, &lenient) == DRIPFEED_ERR_TOLERANCE_MISMATCH);

    tolerance = 5;
    example("10 30 27 24 21 40", 20, 0, 2);

    tolerance = UINT64_MAX;
    example("7 1 5 3 6 4", 5, 1, 4);
    random_series();
}
