#include "check.h"

typedef dripfeed_uspon machine;
#define F(name) dripfeed_uspon_##name
#define STATE_SIZE DRIPFEED_USPON_STATE_SIZE
#define PROBLEM DRIPFEED_USPON_PROBLEM

static int32_t brute_force(const int64_t *values, size_t len, dripfeed_answer *out) {
    memset(out, 0, sizeof *out);
    for (size_t from = 0; from < len; from++) {
        for (size_t to = from + 1; to < len && values[to] > values[to - 1]; to++) {
            dripfeed_answer climb = {(uint64_t)(values[to] - values[from]), from, to - from + 1};
            if (climb.value > out->value) *out = climb;
        }
    }
    return DRIPFEED_OK;
}

#include "machine_suite.h"

void test_uspon(void) {
    example("1 2 1 4 6", 5, 2, 3);
    example("12 20 1 3 4 4 11 1", 8, 0, 2);
    example("10 8 8 6 4 3", 0, 0, 0);
    example("12 3 5 7 10 6 1 11", 10, 6, 2);
    example("-9223372036854775808 9223372036854775807", UINT64_MAX, 0, 2);
    run_machine_suite();
}
