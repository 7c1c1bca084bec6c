/* The 32-bit machines against the 64-bit ones. */
#include "check.h"

#ifndef SERIES_ROUNDS
#define SERIES_ROUNDS 2000
#endif

enum { LEN = 24 };

static const int32_t ends[] = {INT32_MIN, INT32_MIN + 1, -1, 0, 1, INT32_MAX - 1, INT32_MAX};
static const uint32_t tolerances[] = {0, 1, 3, INT32_MAX, 0x80000000, 0xFFFFFFFE, UINT32_MAX};

/* `offset` is the position of values[0] in the 32-bit machine. */
static int same(dripfeed_answer32 narrow, dripfeed_answer wide, const int32_t *values,
                uint32_t offset) {
    if (wide.value == 0) return !narrow.value && !narrow.start && !narrow.len && !narrow.first;
    return narrow.value == wide.value && narrow.start == (uint32_t)(offset + wide.start) &&
           narrow.len == wide.len && narrow.first == values[wide.start];
}

/* Defines a function that compares the two machines after each value. */
#define COMPARISON(name, small, large)                                           \
    static void name(const int32_t *values, uint32_t tolerance, uint32_t offset) { \
        small narrow;                                                            \
        large wide;                                                              \
        memset(&narrow, 0xA5, sizeof narrow);                                    \
        OK(small##_init(&narrow, tolerance));                                    \
        OK(large##_init(&wide, tolerance));                                      \
        /* By the documented layout, the second word is the count. */            \
        memcpy((char *)&narrow + 4, &offset, 4);                                 \
        for (size_t i = 0; i < LEN; i++) {                                       \
            dripfeed_answer32 got;                                               \
            dripfeed_answer expected;                                            \
            OK(small##_push(&narrow, values[i]));                                \
            OK(large##_push(&wide, values[i]));                                  \
            OK(small##_answer(&narrow, &got));                                   \
            OK(large##_answer(&wide, &expected));                                \
            CHECK(same(got, expected, values, offset));                          \
            OK(small##_current(&narrow, &got));                                  \
            OK(large##_current(&wide, &expected));                               \
            CHECK(same(got, expected, values, offset));                          \
        }                                                                        \
    }

COMPARISON(compare_climbs, dripfeed_climb32, dripfeed_tolerant_uspon)
COMPARISON(compare_falls, dripfeed_fall32, dripfeed_fall)

static int32_t random_value(size_t kind) {
    if (kind == 0) return ends[random_bits() % COUNT_OF(ends)];
    if (kind == 1) return (int32_t)(random_bits() % 9) - 4;
    return (int32_t)((int64_t)(random_bits() >> 32) + INT32_MIN);
}

static void random_series(void) {
    for (size_t round = 0; round < SERIES_ROUNDS; round++) {
        int32_t values[LEN];
        for (size_t i = 0; i < LEN; i++) values[i] = random_value(round % 3);
        uint32_t tolerance = tolerances[round % COUNT_OF(tolerances)];
        uint32_t offset = round % 2 ? 0 : UINT32_MAX - (uint32_t)(random_bits() % LEN);
        compare_climbs(values, tolerance, offset);
        compare_falls(values, tolerance, offset);
    }
}

static void a_battery_sags(void) {
    static const int32_t millivolts[] = {3690, 3700, 3500, 3600, 3410, 3650};
    dripfeed_fall32 sag, copy;
    dripfeed_answer32 answer;
    OK(dripfeed_fall32_init(&sag, UINT32_MAX));
    for (size_t i = 0; i < COUNT_OF(millivolts); i++) OK(dripfeed_fall32_push(&sag, millivolts[i]));
    memcpy(&copy, &sag, sizeof copy);
    OK(dripfeed_fall32_answer(&copy, &answer));
    CHECK(answer.value == 290 && answer.start == 1 && answer.len == 4 && answer.first == 3700);
}

#define CHECK_EDGES(type)                                                          \
    do {                                                                           \
        type machine, zero = {{0}};                                                \
        dripfeed_answer32 answer = {7, 7, 7, 7};                                   \
        CHECK(sizeof(type) == 36 && __alignof__(type) <= __alignof__(uint32_t));   \
        OK(type##_init(&machine, 0));                                              \
        CHECK(memcmp(&machine, &zero, sizeof zero) == 0);                          \
        CHECK(type##_init(NULL, 0) == DRIPFEED_ERR_NULL);                          \
        CHECK(type##_push(NULL, 0) == DRIPFEED_ERR_NULL);                          \
        CHECK(type##_answer(NULL, &answer) == DRIPFEED_ERR_NULL);                  \
        CHECK(type##_current(NULL, &answer) == DRIPFEED_ERR_NULL);                 \
        CHECK(type##_answer(&machine, NULL) == DRIPFEED_ERR_NULL);                 \
        CHECK(type##_current(&machine, NULL) == DRIPFEED_ERR_NULL);                \
        CHECK(answer.value == 7 && answer.first == 7);                             \
        OK(type##_answer(&zero, &answer));                                         \
        CHECK(!answer.value && !answer.start && !answer.len && !answer.first);     \
        for (size_t round = 0; round < SERIES_ROUNDS; round++) {                   \
            for (size_t i = 0; i < 9; i++) machine.opaque[i] = (uint32_t)random_value(round % 3); \
            OK(type##_push(&machine, random_value(0)));                            \
            OK(type##_answer(&machine, &answer));                                  \
            OK(type##_current(&machine, &answer));                                 \
        }                                                                          \
    } while (0)

void test_climb32(void) {
    CHECK(sizeof(dripfeed_answer32) == 16 && offsetof(dripfeed_answer32, start) == 4);
    CHECK(offsetof(dripfeed_answer32, len) == 8 && offsetof(dripfeed_answer32, first) == 12);
    CHECK(DRIPFEED_TOLERANCE_ANY == UINT64_MAX);
    a_battery_sags();
    random_series();
    CHECK_EDGES(dripfeed_climb32);
    CHECK_EDGES(dripfeed_fall32);
}
