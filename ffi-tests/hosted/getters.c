/* The functions that only some machines have: current and tolerance. */
#include "check.h"

static void current(void) {
    const int64_t heights[] = {10, 14, 13, 15}, pressures[] = {900, 905, 880, 882, 860, 870, 866};
    dripfeed_uspon strict;
    dripfeed_tolerant_uspon climb;
    dripfeed_fall fall;
    dripfeed_answer now;
    OK(dripfeed_uspon_init(&strict));
    OK(dripfeed_tolerant_uspon_init(&climb, 2));
    OK(dripfeed_fall_init(&fall, 3));
    OK(dripfeed_fall_current(&fall, &now));
    CHECK(is_answer(now, 0, 0, 0));

    OK(dripfeed_uspon_push_slice(&strict, heights, COUNT_OF(heights)));
    OK(dripfeed_uspon_current(&strict, &now));
    CHECK(is_answer(now, 2, 2, 2));
    OK(dripfeed_tolerant_uspon_push_slice(&climb, heights, COUNT_OF(heights)));
    OK(dripfeed_tolerant_uspon_current(&climb, &now));
    CHECK(is_answer(now, 5, 0, 4));
    OK(dripfeed_fall_push_slice(&fall, pressures, COUNT_OF(pressures)));
    OK(dripfeed_fall_current(&fall, &now));
    CHECK(is_answer(now, 4, 5, 2));

    CHECK(dripfeed_uspon_current(NULL, &now) == DRIPFEED_ERR_NULL);
    CHECK(dripfeed_tolerant_uspon_current(&climb, NULL) == DRIPFEED_ERR_NULL);
    CHECK(dripfeed_fall_current(NULL, &now) == DRIPFEED_ERR_NULL);
}

static void a_load_replaces_the_tolerance(void) {
    dripfeed_tolerant_uspon climb;
    dripfeed_fall saved, fall;
    unsigned char state[DRIPFEED_FALL_STATE_SIZE];
    uint64_t tolerance;
    OK(dripfeed_tolerant_uspon_init(&climb, UINT64_MAX));
    OK(dripfeed_tolerant_uspon_tolerance(&climb, &tolerance));
    CHECK(tolerance == UINT64_MAX);

    OK(dripfeed_fall_init(&saved, 7));
    OK(dripfeed_fall_init(&fall, 3));
    CHECK(dripfeed_fall_merge(&fall, &saved) == DRIPFEED_ERR_TOLERANCE_MISMATCH);
    OK(dripfeed_fall_save(&saved, state, sizeof state));
    OK(dripfeed_fall_load(&fall, state, sizeof state));
    OK(dripfeed_fall_tolerance(&fall, &tolerance));
    CHECK(tolerance == 7);

    CHECK(dripfeed_tolerant_uspon_load(&climb, state, sizeof state) ==
          DRIPFEED_ERR_STATE_OTHER_PROBLEM);
    CHECK(dripfeed_tolerant_uspon_tolerance(NULL, &tolerance) == DRIPFEED_ERR_NULL);
    CHECK(dripfeed_fall_tolerance(&fall, NULL) == DRIPFEED_ERR_NULL);
}

void test_getters(void) {
    current();
    a_load_replaces_the_tolerance();
}
