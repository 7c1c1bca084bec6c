/* Prints, in hexadecimal, each machine's state of the golden files' series. */
#include <dripfeed.h>
#include <stdio.h>

static const int64_t series[] = {
    -7, 3, INT64_MIN, INT64_MIN + 9, INT64_C(1) << 62, (INT64_C(1) << 62) + 2, 40, -5, 1000,
};

static const int64_t positive[] = {7, 3, INT64_C(1) << 62, 9, INT64_MAX, INT64_MAX, 40, 5, 1000};

static const int32_t narrow[] = {
    -7, 3, INT32_MIN, INT32_MIN + 9, INT32_C(1) << 30, (INT32_C(1) << 30) + 2, 40, -5, 1000, 990,
};

/* The golden files of the 32-bit machines are little-endian. */
static void print_words(const char *name, const uint32_t *words) {
    printf("%s ", name);
    for (size_t i = 0; i < 36; i++) printf("%02x", (unsigned)(words[i / 4] >> i % 4 * 8 & 0xFF));
    putchar('\n');
}

static void print(const char *name, const unsigned char *state) {
    uint32_t problem;
    size_t size = 0;
    dripfeed_state_header(state, DRIPFEED_STATE_HEADER_SIZE, &problem, &size);
    printf("%s ", name);
    for (size_t i = 0; i < size; i++) printf("%02x", state[i]);
    putchar('\n');
}

#define PRINT(name, machine, values)                                         \
    do {                                                                     \
        unsigned char state[128] = {0};                                      \
        dripfeed_##machine##_push_slice(&machine, values, 9);                \
        dripfeed_##machine##_save(&machine, state, sizeof state);            \
        print(name, state);                                                  \
    } while (0)

int main(void) {
    dripfeed_uspon uspon = {{0}};
    dripfeed_metoxes2 metoxes2 = {{0}};
    dripfeed_pismo pismo = {{0}};
    dripfeed_prices prices = {{0}};
    dripfeed_percent_fall percent_fall = {{0}};
    dripfeed_tolerant_uspon tolerant_uspon;
    dripfeed_tolerant_uspon_init(&tolerant_uspon, 50);
    dripfeed_fall fall;
    dripfeed_fall_init(&fall, 50);
    PRINT("uspon", uspon, series);
    PRINT("metoxes2", metoxes2, series);
    PRINT("pismo", pismo, series);
    PRINT("prices", prices, series);
    PRINT("tolerant-uspon", tolerant_uspon, series);
    PRINT("fall", fall, series);
    PRINT("percent-fall", percent_fall, positive);

    dripfeed_climb32 climb32;
    dripfeed_fall32 fall32;
    dripfeed_climb32_init(&climb32, 50);
    dripfeed_fall32_init(&fall32, 50);
    for (size_t i = 0; i < sizeof narrow / sizeof *narrow; i++) {
        dripfeed_climb32_push(&climb32, narrow[i]);
        dripfeed_fall32_push(&fall32, narrow[i]);
    }
    print_words("climb32", climb32.opaque);
    print_words("fall32", fall32.opaque);
    return 0;
}
