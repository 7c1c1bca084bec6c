/* What the hosted tests share. They are C99 that is also C++11. */
#ifndef CHECK_H
#define CHECK_H

#include <dripfeed.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#ifdef __AVR__
/* AVR keeps strings in RAM, and the conditions' texts would fill the Mega's. */
#define CHECK(condition) check((condition), "", __FILE__, __LINE__)
#else
#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#endif
#define OK(call) CHECK((call) == DRIPFEED_OK)

static inline void check(int holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        abort();
    }
}

/* xorshift64, from a fixed seed. */
static inline uint64_t random_bits(void) {
    static uint64_t state = 88172645463325252U;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

static inline int is_answer(dripfeed_answer answer, uint64_t value, uint64_t start, uint64_t len) {
    return answer.value == value && answer.start == start && answer.len == len;
}

/* New memory, a multiple of 64 KiB, with nothing readable on either side. */
char *between_guard_pages(size_t size);
/* `size` bytes, after which nothing may be read. Each call reuses the same memory. */
void *before_guard_page(size_t size);

void test_abi(void);
void test_parser(void);
void test_column(void);
void test_uspon(void);
void test_metoxes2(void);
void test_pismo(void);
void test_tolerant_uspon(void);
void test_prices(void);
void test_fall(void);
void test_percent_fall(void);
void test_climb32(void);
void test_getters(void);

#endif
