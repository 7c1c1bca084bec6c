#include "check.h"

typedef dripfeed_metoxes2 machine;
#define F(name) dripfeed_metoxes2_##name
#define STATE_SIZE DRIPFEED_METOXES2_STATE_SIZE
#define PROBLEM DRIPFEED_METOXES2_PROBLEM

static int32_t brute_force(const int64_t *changes, size_t len, dripfeed_answer *out) {
    memset(out, 0, sizeof *out);
    for (size_t bought = 0; bought < len; bought++) {
        int64_t gain = 0;
        size_t day = bought;
        while (day < len && (gain += changes[day]) > 0) day++;
        dripfeed_answer profit = {(uint64_t)gain, bought, len - bought};
        if (day == len && profit.value > out->value) *out = profit;
    }
    return DRIPFEED_OK;
}

#include "machine_suite.h"

void test_metoxes2(void) {
    example("-1 3 -4 5 -1 4 0 -2", 6, 3, 5);
    example("5 -6 7 -8 14 12 -11 9 -5 4", 23, 4, 6);
    example("1 2 1 2 -10", 0, 0, 0);
    example("-5 3", 3, 1, 1);
    example("2 -2 3", 3, 2, 1);
    run_machine_suite();

    const int64_t too_much[] = {INT64_MAX, INT64_MAX, 2};
    machine m = pushed(too_much, 3);
    dripfeed_answer answer;
    CHECK(F(answer)(&m, &answer) == DRIPFEED_ERR_ANSWER_OVERFLOW);

    unsigned char state[STATE_SIZE];
    dripfeed_pismo other;
    OK(F(save)(&m, state, sizeof state));
    CHECK(dripfeed_pismo_load(&other, state, sizeof state) == DRIPFEED_ERR_STATE_OTHER_PROBLEM);
}
