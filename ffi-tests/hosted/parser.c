#include "check.h"

/* A chip with little RAM sets smaller ones. */
#ifndef GUARDED_SIZE
#define GUARDED_SIZE 65536
#define LONGEST_TEXT 800
#endif

static dripfeed_parser fresh(uint32_t mode) {
    dripfeed_parser parser;
    OK(dripfeed_parser_init(&parser, mode));
    return parser;
}

/* The first failure of parsing `text` and then finishing. */
static int32_t first_failure(dripfeed_parser parser, const char *text) {
    int64_t out[8];
    size_t consumed, written;
    int32_t status = dripfeed_parser_parse(&parser, text, strlen(text), out, 8, &consumed, &written);
    return status != DRIPFEED_OK ? status : dripfeed_parser_finish(&parser, out, &written);
}

static void each_error_has_its_status(void) {
    dripfeed_parser ranged = fresh(DRIPFEED_UNCOUNTED), zeroed, counted = fresh(DRIPFEED_COUNTED);
    OK(dripfeed_parser_set_range(&ranged, -1, 1));
    memset(&zeroed, 0, sizeof zeroed);
    CHECK(memcmp(&zeroed, &counted, sizeof zeroed) == 0);
    OK(first_failure(zeroed, "2 -9223372036854775808,9223372036854775807"));
    OK(first_failure(ranged, "-1 1"));
    OK(first_failure(fresh(DRIPFEED_UNCOUNTED_COMMAS), "1,5"));
    CHECK(first_failure(fresh(DRIPFEED_UNCOUNTED), "1,5") == DRIPFEED_ERR_AMBIGUOUS_COMMA);
    CHECK(first_failure(ranged, "2") == DRIPFEED_ERR_OUT_OF_RANGE);
    CHECK(first_failure(counted, "1 9223372036854775808") == DRIPFEED_ERR_VALUE_OVERFLOW);
    CHECK(first_failure(counted, "-1") == DRIPFEED_ERR_BAD_COUNT);
    CHECK(first_failure(counted, "") == DRIPFEED_ERR_MISSING_COUNT);
    CHECK(dripfeed_parser_init(&ranged, 3) == DRIPFEED_ERR_BAD_ARGUMENT);
    CHECK(dripfeed_parser_set_range(&ranged, 1, 0) == DRIPFEED_ERR_BAD_ARGUMENT);
}

static void a_bad_token_is_described_and_dropped(void) {
    const char text[] = "5\r\n1 4x\r\n-7 8";
    dripfeed_parser parser = fresh(DRIPFEED_COUNTED);
    dripfeed_error error;
    int64_t out[4];
    size_t consumed, written;
    CHECK(dripfeed_parser_parse(&parser, text, 13, out, 4, &consumed, &written) ==
          DRIPFEED_ERR_NOT_AN_INTEGER);
    CHECK(consumed == 8 && written == 1 && out[0] == 1);
    OK(dripfeed_parser_error(&parser, &error));
    CHECK(error.line == 2 && error.offset == 5 && error.text_len == 2);
    CHECK(strcmp(error.text, "4x") == 0);

    dripfeed_parser copy = parser;
    OK(dripfeed_parser_parse(&copy, text + 8, 5, out, 4, &consumed, &written));
    CHECK(consumed == 5 && written == 1 && out[0] == -7);
    CHECK(dripfeed_parser_finish(&copy, out, &written) == DRIPFEED_ERR_COUNT_MISMATCH);
    CHECK(written == 1 && out[0] == 8);
    OK(dripfeed_parser_error(&copy, &error));
    CHECK(error.declared == 5 && error.found == 4 && error.line == 3 && error.text_len == 0);
    CHECK(first_failure(copy, "1") == DRIPFEED_ERR_ALREADY_FINISHED);
}

static void null_in_each_position(void) {
    dripfeed_parser parser = fresh(DRIPFEED_UNCOUNTED);
    dripfeed_error error;
    int64_t out;
    size_t consumed, written;
    const int32_t statuses[] = {
        dripfeed_parser_init(NULL, DRIPFEED_COUNTED),
        dripfeed_parser_set_range(NULL, 0, 1),
        dripfeed_parser_parse(NULL, "1 ", 2, &out, 1, &consumed, &written),
        dripfeed_parser_parse(&parser, NULL, 2, &out, 1, &consumed, &written),
        dripfeed_parser_parse(&parser, "1 ", 2, NULL, 1, &consumed, &written),
        dripfeed_parser_parse(&parser, "1 ", 2, &out, 1, NULL, &written),
        dripfeed_parser_parse(&parser, "1 ", 2, &out, 1, &consumed, NULL),
        dripfeed_parser_finish(NULL, &out, &written),
        dripfeed_parser_finish(&parser, NULL, &written),
        dripfeed_parser_finish(&parser, &out, NULL),
        dripfeed_parser_error(NULL, &error),
        dripfeed_parser_error(&parser, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) CHECK(statuses[i] == DRIPFEED_ERR_NULL);
    OK(dripfeed_parser_parse(&parser, NULL, 0, NULL, 0, &consumed, &written));
}

/* Sanitizers cannot see into the library, so unreadable pages stand guard instead. */
static void the_kernel_stays_within_its_buffers(void) {
    static const char *const tokens[] = {"7 ", "-123456789 ", "-1234567890123456789 "};
    const size_t page = GUARDED_SIZE;
    char *text = between_guard_pages(page);
    int64_t *out_end = (int64_t *)before_guard_page(0);
    for (size_t kind = 0; kind < COUNT_OF(tokens); kind++) {
        size_t width = strlen(tokens[kind]);
        for (size_t len = 0; len < LONGEST_TEXT; len++) {
            char *start = len % 2 ? text : text + page - len;
            size_t capacity = random_bits() % (LONGEST_TEXT / 2), consumed, written;
            dripfeed_parser parser = fresh(DRIPFEED_UNCOUNTED);
            for (size_t i = 0; i < len; i++) start[i] = tokens[kind][i % width];
            OK(dripfeed_parser_parse(&parser, start, len, out_end - capacity, capacity, &consumed,
                                     &written));
            CHECK(written == (len / width < capacity ? len / width : capacity));
        }
    }
}

static void decimals(void) {
    const char text[] = "23.45 -.5 7 0.125 1.2.3 ";
    dripfeed_parser parser;
    int64_t out[8];
    size_t consumed, written;
    OK(dripfeed_parser_init(&parser, DRIPFEED_UNCOUNTED));
    OK(dripfeed_parser_set_decimals(&parser, 2));
    CHECK(dripfeed_parser_set_decimals(&parser, 19) == DRIPFEED_ERR_BAD_ARGUMENT);
    CHECK(dripfeed_parser_set_decimals(NULL, 2) == DRIPFEED_ERR_NULL);
    CHECK(dripfeed_parser_parse(&parser, text, strlen(text), out, 8, &consumed, &written) ==
          DRIPFEED_ERR_NOT_AN_INTEGER);
    CHECK(written == 4 && out[0] == 2345 && out[1] == -50 && out[2] == 700 && out[3] == 12);
}

void test_parser(void) {
    decimals();
    each_error_has_its_status();
    a_bad_token_is_described_and_dropped();
    null_in_each_position();
    the_kernel_stays_within_its_buffers();
}
