#include "check.h"

typedef dripfeed_pismo machine;
#define F(name) dripfeed_pismo_##name
#define STATE_SIZE DRIPFEED_PISMO_STATE_SIZE
#define PROBLEM DRIPFEED_PISMO_PROBLEM

static int32_t brute_force(const int64_t *values, size_t len, dripfeed_answer *out) {
    if (len < 2) return DRIPFEED_ERR_TOO_FEW_VALUES;
    out->value = UINT64_MAX;
    for (size_t from = 0; from < len; from++) {
        int64_t min = values[from], max = values[from];
        for (size_t to = from + 1; to < len; to++) {
            if (values[to] < min) min = values[to];
            if (values[to] > max) max = values[to];
            dripfeed_answer range = {(uint64_t)(max - min), from, to - from + 1};
            if (range.value < out->value) *out = range;
        }
    }
    return DRIPFEED_OK;
}

#include "machine_suite.h"

void test_pismo(void) {
    example("1 3", 2, 0, 2);
    example("1 1 1", 0, 0, 2);
    example("1 2 1 2 1", 1, 0, 2);
    example("1 1 5", 0, 0, 2);
    example("9223372036854775807 -9223372036854775808", UINT64_MAX, 0, 2);
    run_machine_suite();
}
