/* Prints how many bytes of stack each reader needs, by running it on a thread whose stack is painted. */
#define _POSIX_C_SOURCE 200809L
#include <dripfeed.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 9000, STACK_SIZE = 1 << 20, PAINT = 0xAB };

static char text[ROWS * 16];
static int64_t values[ROWS];
static size_t len, consumed, written;

static void *nothing(void *unused) { return unused; }

static void *list(void *unused) {
    dripfeed_parser parser;
    dripfeed_parser_init(&parser, DRIPFEED_UNCOUNTED);
    if (strchr(text, '.')) dripfeed_parser_set_decimals(&parser, 2);
    dripfeed_parser_parse(&parser, text, len, values, ROWS, &consumed, &written);
    return unused;
}

static void *column(void *unused) {
    dripfeed_column reader;
    dripfeed_column_init(&reader, ',', 1, 0, 2);
    dripfeed_column_parse(&reader, text, len, values, ROWS, &consumed, &written);
    return unused;
}

static size_t stack_used(void *(*work)(void *)) {
    void *stack;
    pthread_attr_t attributes;
    pthread_t thread;
    size_t untouched = 0;
    if (posix_memalign(&stack, 1 << 16, STACK_SIZE) != 0) abort();
    memset(stack, PAINT, STACK_SIZE);
    if (pthread_attr_init(&attributes) || pthread_attr_setstack(&attributes, stack, STACK_SIZE) ||
        pthread_create(&thread, &attributes, work, NULL) || pthread_join(thread, NULL))
        abort();
    while (((const unsigned char *)stack)[untouched] == PAINT) untouched++;
    free(stack);
    return STACK_SIZE - untouched;
}

static void measure(const char *suffix, void *(*work)(void *)) {
    len = written = 0;
    for (int row = 0; row < ROWS; row++) len += (size_t)sprintf(text + len, "%d%s\n", row, suffix);
    /* A thread keeps its own data on its stack. */
    printf("%zu\n", stack_used(work) - stack_used(nothing));
    if (written != ROWS) abort();
}

int main(void) {
    measure("", list);
    measure(".25", list);
    measure(".12345678", column);
}
