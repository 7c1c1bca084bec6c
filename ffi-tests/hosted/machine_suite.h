/* The tests that every machine must pass. Before including this, define `machine`, F(name),
 * STATE_SIZE, PROBLEM, and brute_force(values, len, &answer), which returns a status. */

#ifndef INIT
#define INIT(m) F(init)(m)
#define ZERO_IS_EMPTY 1
#endif

/* Set it for a machine that has no answer after a negative value. */
#ifndef MOSTLY_POSITIVE
#define MOSTLY_POSITIVE 0
#endif

enum { MAX_LEN = 60 };

/* A small, slow chip sets these lower. */
#ifndef LONGEST_BUFFER
#define LONGEST_BUFFER 70000
#define SERIES_ROUNDS 300
#define CORRUPT_ROUNDS 20000
#endif

static machine pushed(const int64_t *values, size_t len) {
    machine m;
    OK(INIT(&m));
    for (size_t i = 0; i < len; i++) OK(F(push)(&m, values[i]));
    return m;
}

static void check_answer(const machine *m, const int64_t *values, size_t len) {
    /* A failure must leave the output alone. */
    dripfeed_answer got = {7, 7, 7}, expected = {7, 7, 7};
    uint64_t count;
    CHECK(F(answer)(m, &got) == brute_force(values, len, &expected));
    CHECK(is_answer(got, expected.value, expected.start, expected.len));
    OK(F(count)(m, &count));
    CHECK(count == len);
}

static void example(const char *text, uint64_t value, uint64_t start, uint64_t len) {
    machine m = pushed(NULL, 0);
    dripfeed_parser parser;
    dripfeed_answer answer;
    size_t consumed;
    OK(dripfeed_parser_init(&parser, DRIPFEED_UNCOUNTED));
    OK(F(feed)(&m, &parser, text, strlen(text), &consumed));
    CHECK(consumed == strlen(text));
    OK(F(finish)(&m, &parser));
    OK(F(answer)(&m, &answer));
    CHECK(is_answer(answer, value, start, len));
}

static void random_series(void) {
    for (int round = 0; round < SERIES_ROUNDS; round++) {
        int64_t values[2 * MAX_LEN];
        size_t len = random_bits() % MAX_LEN;
        int64_t reach = round % 2 ? 3 : INT64_C(1) << (round % 55);
        int64_t lowest = MOSTLY_POSITIVE ? round % 3 - 1 : -reach;
        for (size_t i = 0; i < len; i++)
            values[i] = values[len + i] = (int64_t)(random_bits() % (2 * reach + 1)) + lowest;
        machine whole = pushed(values, len);
        check_answer(&whole, values, len);

        for (size_t cut = 0; cut <= len; cut++) {
            machine earlier = pushed(values, cut), later;
            memset(&later, 0, sizeof later);
            if (!ZERO_IS_EMPTY) OK(INIT(&later));
            OK(F(push_slice)(&later, values + cut, len - cut));
            OK(F(merge)(&earlier, &later));
            CHECK(memcmp(&earlier, &whole, sizeof whole) == 0);
        }

        unsigned char state[STATE_SIZE];
        machine copy = whole, loaded;
        OK(F(merge)(&whole, &whole));
        check_answer(&whole, values, 2 * len);
        OK(F(save)(&copy, state, sizeof state));
        OK(F(load)(&loaded, state, sizeof state));
        check_answer(&loaded, values, len);
    }
}

#define PUSH_BOTH_WAYS(type, function)                                           \
    do {                                                                         \
        type *samples = (type *)before_guard_page(reach * sizeof(type));         \
        for (size_t i = 0; i < reach; i++) samples[i] = (type)(random_bits() & mask); \
        for (size_t i = 0; i < count; i++) OK(F(push)(&single, samples[i * stride])); \
        OK(F(function)(&narrow, samples, count, stride));                        \
        CHECK(memcmp(&narrow, &single, sizeof single) == 0);                     \
        CHECK(F(function)(&narrow, samples, count, 0) == DRIPFEED_ERR_BAD_ARGUMENT); \
        CHECK(F(function)(&narrow, samples, 3, SIZE_MAX / 2 + 1) == DRIPFEED_ERR_BAD_ARGUMENT); \
        CHECK(F(function)(&narrow, NULL, 1, 1) == DRIPFEED_ERR_NULL);            \
        CHECK(F(function)(NULL, samples, count, stride) == DRIPFEED_ERR_NULL);   \
        OK(F(function)(&narrow, NULL, 0, 1));                                    \
    } while (0)

static void narrow_samples(void) {
    static const size_t counts[] = {0, 1, 2, 3, 10, 11, 257, LONGEST_BUFFER};
    static const uint32_t masks[] = {3, 0x80008000, 0xFFFFFFFF};
    for (size_t round = 0; round < COUNT_OF(counts) * 9; round++) {
        size_t count = counts[round / 9], stride = 1 + round % 3;
        size_t reach = count ? (count - 1) * stride + 1 : 0;
        uint32_t mask = masks[round / 3 % 3];
        machine single = pushed(NULL, 0), narrow = single;
        PUSH_BOTH_WAYS(int16_t, push_i16);
        PUSH_BOTH_WAYS(uint16_t, push_u16);
        PUSH_BOTH_WAYS(int32_t, push_i32);
    }
}

static void state_in_a_padded_page(void) {
    const int64_t value = 5;
    machine m = pushed(&value, 1), loaded;
    unsigned char page[128];
    uint32_t problem;
    size_t size;
    memset(page, 0xFF, sizeof page);
    CHECK(dripfeed_state_header(page, sizeof page, &problem, &size) == DRIPFEED_ERR_NOT_A_STATE);
    OK(F(save)(&m, page, sizeof page));
    CHECK(dripfeed_state_header(page, 7, &problem, &size) == DRIPFEED_ERR_STATE_TRUNCATED);
    CHECK(dripfeed_state_header(page, 8, NULL, &size) == DRIPFEED_ERR_NULL);
    OK(dripfeed_state_header(page, sizeof page, &problem, &size));
    CHECK(problem == PROBLEM && size == STATE_SIZE && page[size] == 0xFF);
    OK(F(load)(&loaded, page, size));
    check_answer(&loaded, &value, 1);
}

static void refusals(void) {
    const int64_t value = 5;
    machine m = pushed(&value, 1);
    unsigned char state[STATE_SIZE];
    CHECK(F(push_slice)(&m, &value, (size_t)-1) == DRIPFEED_ERR_BAD_ARGUMENT);
    CHECK(F(save)(&m, state, sizeof state - 1) == DRIPFEED_ERR_BAD_ARGUMENT);
    OK(F(save)(&m, state, sizeof state));
    CHECK(F(load)(&m, state, sizeof state - 1) == DRIPFEED_ERR_STATE_TRUNCATED);
    CHECK(F(load)(&m, state + 1, sizeof state - 1) == DRIPFEED_ERR_NOT_A_STATE);
    state[20] ^= 1;
    CHECK(F(load)(&m, state, sizeof state) == DRIPFEED_ERR_STATE_DAMAGED);
    check_answer(&m, &value, 1);
    for (int i = 0; i < 63; i++) OK(F(merge)(&m, &m));
    CHECK(F(merge)(&m, &m) == DRIPFEED_ERR_COUNT_OVERFLOW);
}

static void null_in_each_position(void) {
    const int64_t value = 5;
    machine m = pushed(&value, 1);
    dripfeed_parser parser;
    dripfeed_answer answer;
    unsigned char state[STATE_SIZE];
    uint64_t count;
    size_t consumed;
    OK(dripfeed_parser_init(&parser, DRIPFEED_UNCOUNTED));
    OK(F(save)(&m, state, sizeof state));
    const int32_t statuses[] = {
        INIT(NULL),
        F(push)(NULL, 1),
        F(push_slice)(NULL, &value, 1),
        F(push_slice)(&m, NULL, 1),
        F(merge)(NULL, &m),
        F(merge)(&m, NULL),
        F(count)(NULL, &count),
        F(count)(&m, NULL),
        F(answer)(NULL, &answer),
        F(answer)(&m, NULL),
        F(feed)(NULL, &parser, "1 ", 2, &consumed),
        F(feed)(&m, NULL, "1 ", 2, &consumed),
        F(feed)(&m, &parser, NULL, 2, &consumed),
        F(feed)(&m, &parser, "1 ", 2, NULL),
        F(finish)(NULL, &parser),
        F(finish)(&m, NULL),
        F(save)(NULL, state, sizeof state),
        F(save)(&m, NULL, sizeof state),
        F(load)(NULL, state, sizeof state),
        F(load)(&m, NULL, sizeof state),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) CHECK(statuses[i] == DRIPFEED_ERR_NULL);
    OK(F(push_slice)(&m, NULL, 0));
    OK(F(feed)(&m, &parser, NULL, 0, &consumed));
    check_answer(&m, &value, 1);
}

/* Half of the bytes are small, so that the parser's modes and phases are often valid. */
static void scramble(void *place, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)place)[i] = (unsigned char)(random_bits() % (random_bits() % 2 ? 3 : 256));
}

/* Any answer will do, but the calls must return and stay within their structs. */
static void random_bytes(void) {
    char text[400];
    int64_t values[40];
    for (size_t i = 0; i < sizeof text; i++) text[i] = i == 300 ? 'x' : "12 -3\n"[i % 6];
    for (int round = 0; round < CORRUPT_ROUNDS; round++) {
        struct {
            machine m;
            uint64_t after_machine;
            dripfeed_parser parser;
            uint64_t after_parser[32];
        } all, before;
        unsigned char state[STATE_SIZE];
        dripfeed_answer answer;
        dripfeed_error error;
        size_t consumed = 0;
        scramble(&all, sizeof all);
        scramble(values, sizeof values);
        before = all;
        OK(dripfeed_parser_error(&all.parser, &error));
        CHECK(error.text_len <= 32 && error.text[error.text_len] == '\0');
        F(answer)(&all.m, &answer);
        F(merge)(&all.m, &before.m);
        OK(F(push_slice)(&all.m, values, COUNT_OF(values)));
        size_t at = 0;
        for (int call = 0; call < 10 && at < sizeof text; call++, at += consumed)
            F(feed)(&all.m, &all.parser, text + at, sizeof text - at, &consumed);
        CHECK(at <= sizeof text);
        F(finish)(&all.m, &all.parser);
        OK(F(save)(&all.m, state, sizeof state));
        F(load)(&all.m, state, sizeof state);
        CHECK(all.after_machine == before.after_machine);
        CHECK(memcmp(all.after_parser, before.after_parser, sizeof all.after_parser) == 0);
    }
}

static void run_machine_suite(void) {
    random_series();
    narrow_samples();
    state_in_a_padded_page();
    refusals();
    null_in_each_position();
    random_bytes();
}
