#include "check.h"

/* A small, slow chip sets this lower. */
#ifndef CORRUPT_ROUNDS
#define CORRUPT_ROUNDS 20000
#endif

static dripfeed_column second_column(void) {
    dripfeed_column reader;
    OK(dripfeed_column_init(&reader, ',', 2, 1, 2));
    return reader;
}

/* Checks each value and error status, in order, for pieces of every length. */
static void gives(dripfeed_column fresh, const char *text, const int64_t *expected, size_t count) {
    size_t len = strlen(text);
    for (size_t piece = 1; piece <= len; piece++) {
        dripfeed_column reader = fresh;
        int64_t events[16];
        size_t seen = 0, consumed, written;
        int32_t status;
        for (size_t at = 0; at < len; at += consumed) {
            CHECK(seen + 3 < COUNT_OF(events));
            size_t part = len - at < piece ? len - at : piece;
            status = dripfeed_column_parse(&reader, text + at, part, events + seen, 2, &consumed,
                                           &written);
            seen += written;
            if (status != DRIPFEED_OK) events[seen++] = status;
        }
        status = dripfeed_column_finish(&reader, events + seen, &written);
        seen += written;
        if (status != DRIPFEED_OK) events[seen++] = status;
        CHECK(seen == count && memcmp(events, expected, count * sizeof *events) == 0);
    }
}

static void values_and_errors(void) {
    const int64_t values[] = {1050, -12, 700};
    gives(second_column(), "day,close\r\n\"a,\"\"b\",10.5\r\n\n5\" pipe,\"-.125\",x\rc,\nd, 7 \x1A",
          values, COUNT_OF(values));

    const int64_t errors[] = {
        DRIPFEED_ERR_NOT_AN_INTEGER, DRIPFEED_ERR_SHORT_ROW, 100, DRIPFEED_ERR_VALUE_OVERFLOW,
        DRIPFEED_ERR_OPEN_QUOTE,
    };
    gives(second_column(), "h\na,1 2,3\nb\nc,1\nd,92233720368547758.08\ne,\"4\n", errors,
          COUNT_OF(errors));

    dripfeed_column zeroed, initialised;
    memset(&zeroed, 0, sizeof zeroed);
    OK(dripfeed_column_init(&initialised, ',', 1, 0, 0));
    CHECK(memcmp(&zeroed, &initialised, sizeof zeroed) == 0);
    const int64_t first[] = {4, 2};
    gives(zeroed, "\xEF\xBB\xBF" "4,9\n2.5,9", first, COUNT_OF(first));
}

static dripfeed_column with_format(uint32_t flags) {
    dripfeed_column reader = second_column();
    OK(dripfeed_column_set_format(&reader, flags));
    return reader;
}

static void formats(void) {
    const int64_t values[] = {2, 200000};
    gives(second_column(), "h\na,1.5e-02\nb,2E3", values, COUNT_OF(values));
    gives(with_format(DRIPFEED_COLUMN_ALIGNED), "h\n a\t .02 \nb  2000", values, COUNT_OF(values));
    gives(with_format(DRIPFEED_COLUMN_DECIMAL_COMMA), "h\na,\"0,02\"\nb,2000", values,
          COUNT_OF(values));
    gives(with_format(DRIPFEED_COLUMN_SKIP_MISSING), "h\na,.02\nb,NaN\nc,--\nd,2000", values,
          COUNT_OF(values));
    gives(with_format(DRIPFEED_COLUMN_NO_QUOTES), "h\n\"a,.02\nb,2000", values, COUNT_OF(values));

    dripfeed_column reader = with_format(15), before = reader;
    CHECK(dripfeed_column_set_format(&reader, 16) == DRIPFEED_ERR_BAD_ARGUMENT);
    CHECK(dripfeed_column_set_format(&reader, UINT32_C(1) << 31) == DRIPFEED_ERR_BAD_ARGUMENT);
    CHECK(memcmp(&reader, &before, sizeof reader) == 0);
    for (const char *byte = "h\x1A"; *byte; byte++) {
        int64_t out;
        size_t consumed, written;
        reader = second_column();
        OK(dripfeed_column_parse(&reader, byte, 1, &out, 1, &consumed, &written));
        CHECK(dripfeed_column_set_format(&reader, 0) == DRIPFEED_ERR_BAD_ARGUMENT);
    }
}

static void an_error_is_described(void) {
    const char text[] = "h\na,1\nb,\"4x\" ,c\n";
    dripfeed_column reader = second_column();
    dripfeed_error error;
    int64_t out[4];
    size_t consumed, written;
    CHECK(dripfeed_column_parse(&reader, text, strlen(text), out, 4, &consumed, &written) ==
          DRIPFEED_ERR_NOT_AN_INTEGER);
    CHECK(consumed == 14 && written == 1 && out[0] == 100);
    OK(dripfeed_column_error(&reader, &error));
    CHECK(error.line == 3 && error.offset == 9 && error.declared == 0 && error.found == 0);
    CHECK(error.text_len == 2 && strcmp(error.text, "4x") == 0);
    OK(dripfeed_column_finish(&reader, out, &written));
    CHECK(dripfeed_column_parse(&reader, "1", 1, out, 4, &consumed, &written) ==
          DRIPFEED_ERR_ALREADY_FINISHED);
}

static void bad_arguments(void) {
    dripfeed_column reader = second_column();
    for (const char *delimiter = "\"\r\n09+-.\xA7"; *delimiter; delimiter++)
        CHECK(dripfeed_column_init(&reader, *delimiter, 1, 0, 0) == DRIPFEED_ERR_BAD_ARGUMENT);
    CHECK(dripfeed_column_init(&reader, ',', 0, 0, 0) == DRIPFEED_ERR_BAD_ARGUMENT);
    CHECK(dripfeed_column_init(&reader, ',', 1, 0, 19) == DRIPFEED_ERR_BAD_ARGUMENT);

    dripfeed_error error;
    int64_t out;
    size_t consumed, written;
    const int32_t statuses[] = {
        dripfeed_column_init(NULL, ',', 1, 0, 0),
        dripfeed_column_set_format(NULL, 0),
        dripfeed_column_parse(NULL, "1\n", 2, &out, 1, &consumed, &written),
        dripfeed_column_parse(&reader, NULL, 2, &out, 1, &consumed, &written),
        dripfeed_column_parse(&reader, "1\n", 2, NULL, 1, &consumed, &written),
        dripfeed_column_parse(&reader, "1\n", 2, &out, 1, NULL, &written),
        dripfeed_column_parse(&reader, "1\n", 2, &out, 1, &consumed, NULL),
        dripfeed_column_finish(NULL, &out, &written),
        dripfeed_column_finish(&reader, NULL, &written),
        dripfeed_column_finish(&reader, &out, NULL),
        dripfeed_column_error(NULL, &error),
        dripfeed_column_error(&reader, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) CHECK(statuses[i] == DRIPFEED_ERR_NULL);
    OK(dripfeed_column_parse(&reader, NULL, 0, NULL, 0, &consumed, &written));
}

/* Sanitizers cannot see into the library, so an unreadable page stands guard instead. */
static void it_reads_nothing_past_the_bytes(void) {
    for (size_t len = 0; len < 600; len++) {
        char *text = (char *)before_guard_page(len);
        for (size_t i = 0; i < len; i++) text[i] = "ab,12.5\n"[i % 8];
        dripfeed_column reader = second_column();
        int64_t out[80];
        size_t consumed, written;
        OK(dripfeed_column_parse(&reader, text, len, out, COUNT_OF(out), &consumed, &written));
        CHECK(consumed == len && written == (len < 8 ? 0 : len / 8 - 1));
        for (size_t i = 0; i < written; i++) CHECK(out[i] == 1250);
    }
}

/* Any result will do, but the calls must return and stay within the struct and the output. */
static void a_corrupt_struct_does_no_harm(void) {
    char text[400];
    for (size_t i = 0; i < sizeof text; i++) text[i] = i == 300 ? 'x' : "1.2,\"-3\"\n"[i % 9];
    for (int round = 0; round < CORRUPT_ROUNDS; round++) {
        struct {
            dripfeed_column reader;
            uint64_t after_reader[32];
            int64_t out[20];
            uint64_t after_out;
        } all, before;
        /* Most bytes are 0 in some rounds, so that the reader gets past its header. */
        memset(&all, 0, sizeof all);
        for (size_t i = 0; i < sizeof all; i++)
            if (random_bits() % (1 + round % 16) == 0)
                ((unsigned char *)&all)[i] = (unsigned char)random_bits();
        before = all;
        dripfeed_error error;
        size_t at = 0, consumed, written;
        OK(dripfeed_column_error(&all.reader, &error));
        CHECK(error.text_len <= 32 && error.text[error.text_len] == '\0');
        for (int call = 0; call < 10 && at < sizeof text; call++, at += consumed)
            dripfeed_column_parse(&all.reader, text + at, sizeof text - at, all.out,
                                  COUNT_OF(all.out), &consumed, &written);
        dripfeed_column_finish(&all.reader, all.out, &written);
        CHECK(at <= sizeof text && all.after_out == before.after_out);
        CHECK(memcmp(all.after_reader, before.after_reader, sizeof all.after_reader) == 0);
    }
}

void test_column(void) {
    values_and_errors();
    formats();
    an_error_is_described();
    bad_arguments();
    it_reads_nothing_past_the_bytes();
    a_corrupt_struct_does_no_harm();
}
