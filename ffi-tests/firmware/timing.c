/* Work whose cost is measured. It prints the stopwatch for each case, and then a verdict.
 *
 * MACHINE names the machine, and TOLERANT says that it takes a tolerance. It gets samples, BUFFER in
 * a call, or singly if that is 0. With PARSE it gets text through the parser, and with COLUMN as
 * well the column reader gets that text instead. BY_HAND measures by_hand.c. */
#include <dripfeed.h>

#include "by_hand.h"
#include "print.h"

#define JOIN(a, b, c) a##b##c
#ifdef BY_HAND
#define NAME(machine, suffix) by_hand##suffix
#else
#define NAME(machine, suffix) JOIN(dripfeed_, machine, suffix)
#endif

enum { SAMPLES = 1024, LINES = 200, LINE = 6, PIECE = 60 };
enum { WALK, NOISY_RISE, NOISY_FALL, NOISE, SHAPES };

/* Inlined, it would take registers from the loop that is measured. */
__attribute__((noinline)) static void report(void) { put_number(stopwatch_read()); }

static void fill(int16_t *samples, int shape) {
    uint32_t seed = 1;
    for (int at = 0, height = 2000; at < SAMPLES; at++) {
        seed = seed * 1664525 + 1013904223;
        uint32_t noise = seed >> 16;
        int rise = 4 * at + (int)(noise >> 12);
        height += (int)(noise * 9 >> 16) - 4;
        samples[at] = (int16_t)(shape == WALK         ? height
                                : shape == NOISY_RISE ? rise
                                : shape == NOISY_FALL ? -rise
                                                      : (int)(noise >> 4));
    }
}

#ifdef PARSE

static void write_lines(char *text, const int16_t *samples) {
    for (int line = 0; line < LINES; line++) {
        for (int digit = 3, rest = samples[line]; digit >= 0; digit--, rest /= 10)
            text[line * LINE + digit] = (char)('0' + rest % 10);
        text[line * LINE + 4] = '\r';
        text[line * LINE + 5] = '\n';
    }
}

static int32_t work(NAME(MACHINE, ) *machine, const int16_t *samples) {
    char text[LINES * LINE];
    size_t consumed;
    int32_t faults = 0;
    write_lines(text, samples);
#ifdef COLUMN
    dripfeed_column reader;
    int64_t values[PIECE / LINE];
    size_t written;
    (void)machine;
    dripfeed_column_init(&reader, ',', 1, 0, 0);
    stopwatch_start();
    for (size_t at = 0; at < sizeof text; at += consumed) {
        size_t len = sizeof text - at < PIECE ? sizeof text - at : PIECE;
        faults |= dripfeed_column_parse(&reader, text + at, len, values, PIECE / LINE, &consumed,
                                        &written);
    }
#else
    dripfeed_parser parser;
    dripfeed_parser_init(&parser, DRIPFEED_UNCOUNTED);
    stopwatch_start();
    for (int at = 0; at < LINES * LINE; at += PIECE)
        faults |= NAME(MACHINE, _feed)(machine, &parser, text + at, PIECE, &consumed);
#endif
    report();
    return faults;
}

#elif defined(BY_HAND)

/* It is a fair peer only if its answer is ours. */
__attribute__((noinline)) static int32_t work(by_hand *machine, const int16_t *samples) {
    stopwatch_start();
    for (int at = 0; at < SAMPLES; at++) by_hand_push(machine, samples[at]);
    report();
    dripfeed_fall32 fall;
    dripfeed_answer32 ours, theirs;
    dripfeed_fall32_init(&fall, machine->tolerance);
    for (int at = 0; at < SAMPLES; at++) dripfeed_fall32_push(&fall, samples[at]);
    dripfeed_fall32_answer(&fall, &ours);
    by_hand_answer(machine, &theirs);
    return ours.value != theirs.value || ours.start != theirs.start || ours.len != theirs.len ||
           ours.first != theirs.first;
}

#else

/* Not inlined, so that the loop has the registers to itself. */
__attribute__((noinline)) static int32_t work(NAME(MACHINE, ) *machine, const int16_t *samples) {
    int32_t faults = 0;
    stopwatch_start();
#if BUFFER == 0
    for (int at = 0; at < SAMPLES; at++) faults |= NAME(MACHINE, _push)(machine, samples[at]);
#else
    for (int at = 0; at < SAMPLES; at += BUFFER)
        faults |= NAME(MACHINE, _push_i16)(machine, samples + at, BUFFER, 1);
#endif
    report();
    return faults;
}

#endif

static int32_t at_each_tolerance(const int16_t *samples) {
    NAME(MACHINE, ) machine;
#ifdef TOLERANT
    static const uint64_t tolerances[] = {10, 100, UINT64_MAX};
    int32_t faults = 0;
    for (size_t i = 0; i < sizeof tolerances / sizeof *tolerances; i++) {
        NAME(MACHINE, _init)(&machine, tolerances[i]);
        faults |= work(&machine, samples);
    }
    return faults;
#else
    NAME(MACHINE, _init)(&machine);
    return work(&machine, samples);
#endif
}

int main(void) {
    int16_t samples[SAMPLES];
    int32_t faults = 0;
    uart_start();
    for (int shape = WALK; shape < SHAPES; shape++) {
        fill(samples, shape);
        faults |= at_each_tolerance(samples);
#ifdef PARSE
        /* Only the walk's values all have four digits. */
        break;
#endif
    }
    put_text(faults ? " failed\n" : " ok\n");
#ifndef __AVR__
    for (;;) __asm__ volatile("wfi");
#endif
}
