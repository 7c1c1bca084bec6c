/* Work whose instructions are counted. MACHINE names the machine, and PARSE chooses text over
 * samples. Everything between the two calls of `mark` counts. */
#include <dripfeed.h>

#include "board.h"

#define JOIN(a, b, c) a##b##c
#define NAME(machine, suffix) JOIN(dripfeed_, machine, suffix)

enum { BUFFERS = 4, SAMPLES = 256, LINES = 200, LINE = 6, PIECE = 60 };

__attribute__((noinline)) static void mark(void) { __asm__ volatile("nop" ::: "memory"); }

int main(void) {
    NAME(MACHINE, ) machine = {{0}};
#ifdef TOLERANCE
    NAME(MACHINE, _init)(&machine, TOLERANCE);
#endif
    int16_t walk[BUFFERS * SAMPLES];
    uint32_t seed = 1;
    for (int i = 0, height = 2000; i < BUFFERS * SAMPLES; i++) {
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
    dripfeed_parser parser;
    size_t consumed;
    dripfeed_parser_init(&parser, DRIPFEED_UNCOUNTED);
    mark();
    for (int at = 0; at < LINES * LINE; at += PIECE)
        faults |= NAME(MACHINE, _feed)(&machine, &parser, text + at, PIECE, &consumed);
#else
    mark();
    for (int at = 0; at < BUFFERS * SAMPLES; at += SAMPLES)
        faults |= NAME(MACHINE, _push_i16)(&machine, walk + at, SAMPLES, 1);
#endif
    mark();
    uart_start();
    uart_write(faults ? '-' : '+');
    uart_write('\n');
    for (;;) __asm__ volatile("wfi");
}
