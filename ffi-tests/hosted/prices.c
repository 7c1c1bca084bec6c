#include "check.h"

typedef dripfeed_prices machine;
#define F(name) dripfeed_prices_##name
#define STATE_SIZE DRIPFEED_PRICES_STATE_SIZE
#define PROBLEM DRIPFEED_PRICES_PROBLEM

static int32_t brute_force(const int64_t *prices, size_t len, dripfeed_answer *out) {
    memset(out, 0, sizeof *out);
    for (size_t bought = 0; bought < len; bought++) {
        int64_t gain = prices[len - 1] - prices[bought];
        dripfeed_answer profit = {(uint64_t)gain, bought, len - bought};
        if (gain > 0 && profit.value >= out->value) *out = profit;
    }
    return DRIPFEED_OK;
}

#include "machine_suite.h"

void test_prices(void) {
    example("5 3 4 3 8", 5, 3, 2);
    example("5 9 2", 0, 0, 0);
    example("-9223372036854775808 9223372036854775807", UINT64_MAX, 0, 2);
    run_machine_suite();
}
