/* The numbers that compiled programs depend on. None of them may ever change. */
#include "check.h"

/* On i386 a uint64_t is less aligned within a struct than on its own. */
typedef struct {
    uint64_t word; // cppcheck-suppress unusedStructMember
} one_word;

#define CHECK_LAYOUT(type, size) \
    CHECK(sizeof(type) == (size) && __alignof__(type) == __alignof__(one_word))

static void layouts(void) {
    CHECK_LAYOUT(dripfeed_uspon, 80);
    CHECK_LAYOUT(dripfeed_metoxes2, 48);
    CHECK_LAYOUT(dripfeed_pismo, 40);
    CHECK_LAYOUT(dripfeed_tolerant_uspon, 96);
    CHECK_LAYOUT(dripfeed_fall, 96);
    CHECK_LAYOUT(dripfeed_percent_fall, 80);
    CHECK_LAYOUT(dripfeed_prices, 32);
    CHECK_LAYOUT(dripfeed_parser, 160);
    CHECK_LAYOUT(dripfeed_column, 128);
    CHECK_LAYOUT(dripfeed_answer, 24);
    CHECK_LAYOUT(dripfeed_error, 72);
    CHECK(offsetof(dripfeed_answer, start) == 8 && offsetof(dripfeed_answer, len) == 16);
    CHECK(offsetof(dripfeed_error, offset) == 8 && offsetof(dripfeed_error, declared) == 16);
    CHECK(offsetof(dripfeed_error, found) == 24 && offsetof(dripfeed_error, text_len) == 32);
    CHECK(offsetof(dripfeed_error, text) == 36);
}

static void constants(void) {
    static const int32_t pairs[][2] = {
        {DRIPFEED_COUNTED, 0},           {DRIPFEED_UNCOUNTED, 1},
        {DRIPFEED_UNCOUNTED_COMMAS, 2},  {DRIPFEED_USPON_STATE_SIZE, 92},
        {DRIPFEED_METOXES2_STATE_SIZE, 60}, {DRIPFEED_PISMO_STATE_SIZE, 52},
        {DRIPFEED_TOLERANT_USPON_STATE_SIZE, 108}, {DRIPFEED_PRICES_STATE_SIZE, 44},
        {DRIPFEED_USPON_PROBLEM, 1},     {DRIPFEED_METOXES2_PROBLEM, 2},
        {DRIPFEED_PISMO_PROBLEM, 3},     {DRIPFEED_TOLERANT_USPON_PROBLEM, 4},
        {DRIPFEED_PRICES_PROBLEM, 5},    {DRIPFEED_STATE_HEADER_SIZE, 8},
        {DRIPFEED_FALL_PROBLEM, 6},      {DRIPFEED_FALL_STATE_SIZE, 108},
        {DRIPFEED_PERCENT_FALL_PROBLEM, 7}, {DRIPFEED_PERCENT_FALL_STATE_SIZE, 92},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) CHECK(pairs[i][0] == pairs[i][1]);
}

static void statuses(void) {
    static const struct {
        int32_t status, number;
        const char *text;
    } known[] = {
        {DRIPFEED_OK, 0, "ok"},
        {DRIPFEED_ERR_NULL, -1, "null pointer"},
        {DRIPFEED_ERR_BAD_ARGUMENT, -2, "bad argument"},
        {DRIPFEED_ERR_TOO_FEW_VALUES, -3, "fewer than two values"},
        {DRIPFEED_ERR_ANSWER_OVERFLOW, -4, "answer too large"},
        {DRIPFEED_ERR_COUNT_OVERFLOW, -5, "too many values"},
        {DRIPFEED_ERR_TOLERANCE_MISMATCH, -6, "tolerances differ"},
        {DRIPFEED_ERR_NEGATIVE_VALUE, -7, "negative value"},
        {DRIPFEED_ERR_NOT_AN_INTEGER, -10, "not a valid number"},
        {DRIPFEED_ERR_VALUE_OVERFLOW, -11, "value too large"},
        {DRIPFEED_ERR_OUT_OF_RANGE, -12, "value out of range"},
        {DRIPFEED_ERR_AMBIGUOUS_COMMA, -13, "comma between digits"},
        {DRIPFEED_ERR_BAD_COUNT, -14, "bad count"},
        {DRIPFEED_ERR_MISSING_COUNT, -15, "missing count"},
        {DRIPFEED_ERR_COUNT_MISMATCH, -16, "count does not match"},
        {DRIPFEED_ERR_ALREADY_FINISHED, -17, "input already finished"},
        {DRIPFEED_ERR_SHORT_ROW, -18, "row too short"},
        {DRIPFEED_ERR_OPEN_QUOTE, -19, "quote not closed"},
        {DRIPFEED_ERR_NOT_A_STATE, -20, "not a saved state"},
        {DRIPFEED_ERR_STATE_TRUNCATED, -21, "state cut short"},
        {DRIPFEED_ERR_STATE_DAMAGED, -22, "state damaged"},
        {DRIPFEED_ERR_STATE_NEWER, -23, "state of a newer format"},
        {DRIPFEED_ERR_STATE_OTHER_PROBLEM, -24, "state of another problem"},
        {INT32_MIN, INT32_MIN, "unknown status"},
        {1, 1, "unknown status"},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        CHECK(known[i].status == known[i].number);
        CHECK(strcmp(dripfeed_status_text(known[i].status), known[i].text) == 0);
    }
}

static void version(void) {
    char text[40];
    snprintf(text, sizeof text, "%d.%d.%d", DRIPFEED_VERSION_MAJOR, DRIPFEED_VERSION_MINOR,
             DRIPFEED_VERSION_PATCH);
    CHECK(strcmp(text, DRIPFEED_VERSION) == 0 && strcmp(text, dripfeed_version()) == 0);
}

void test_abi(void) {
    layouts();
    constants();
    statuses();
    version();
}
