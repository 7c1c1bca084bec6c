/* Work whose instructions are counted. MACHINE names the machine. It gets samples, or text through
 * the parser if PARSE is defined; with COLUMN as well, the column reader gets that text instead.
 * Everything between the two calls of `mark` counts. */
#include <dripfeed.h>

#include "board.h"

#define JOIN(a, b, c) a##b##c
#define NAME(machine, suffix) JOIN(dripfeed_, machine, suffix)

/* The samples in one call. 0 means single pushes. */
#ifndef BUFFER
#define BUFFER 256
#endif

enum { SAMPLES = 1024, LINES = 200, LINE = 6, PIECE = 60 };

__attribute__((noinline)) static void mark(void) { __asm__ volatile("nop" ::: "memory"); }

int main(void) {
    NAME(MACHINE, ) machine = {{0}};
#ifdef TOLERANCE
    NAME(MACHINE, _init)(&machine, TOLERANCE);
#endif
    int16_t walk[SAMPLES];
    uint32_t seed = 1;
    for (int i = 0, height = 2000; i < SAMPLES; i++) {
        seed = seed * 1664525 + 1013904223;
        walk[i] = (int16_t)(height += (int)((seed >> 16) * 9 >> 16) - 4);
    }
    int32_t faults = 0;
#ifdef PARSE
    char text[LINES * LINE];
    for (int line = 0; line < LINES; line++) {
        for (int digit = 3, rest = walk[line]; digit >= 0; digit--, rest /= 10)
            text[line * LINE + digit] = (char)('0' + rest % 10);
        text[line * LINE + 4] = '\r';
        text[line * LINE + 5] = '\n';
    }
    size_t consumed;
#endif
#if defined(COLUMN)
    dripfeed_column reader;
    int64_t values[PIECE / LINE];
    size_t written;
    (void)machine;
    dripfeed_column_init(&reader, ',', 1, 0, 0);
    mark();
    for (size_t at = 0; at < sizeof text; at += consumed) {
        size_t len = sizeof text - at < PIECE ? sizeof text - at : PIECE;
        faults |= dripfeed_column_parse(&reader, text + at, len, values, PIECE / LINE, &consumed,
                                        &written);
    }
#elif defined(PARSE)
    dripfeed_parser parser;
    dripfeed_parser_init(&parser, DRIPFEED_UNCOUNTED);
    mark();
    for (int at = 0; at < LINES * LINE; at += PIECE)
        faults |= NAME(MACHINE, _feed)(&machine, &parser, text + at, PIECE, &consumed);
#elif BUFFER == 0
    mark();
    for (int at = 0; at < SAMPLES; at++) faults |= NAME(MACHINE, _push)(&machine, walk[at]);
#else
    mark();
    for (int at = 0; at < SAMPLES; at += BUFFER)
        faults |= NAME(MACHINE, _push_i16)(&machine, walk + at, BUFFER, 1);
#endif
    mark();
    uart_start();
    uart_write(faults ? '-' : '+');
    uart_write('\n');
    for (;;) __asm__ volatile("wfi");
}
