/* Prints a climb. A board prints and exits through semihosting. */
#include <dripfeed.h>

#if __STDC_HOSTED__
#include <stdio.h>
static void say(const char *text) { fputs(text, stdout); }
#else
static void semihost(uintptr_t operation, uintptr_t argument) {
#ifdef __arm__
    register uintptr_t first __asm__("r0") = operation, second __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(first) : "r"(second) : "memory");
#else
    register uintptr_t first __asm__("a0") = operation, second __asm__("a1") = argument;
    __asm__ volatile(".balign 16\n.option push\n.option norvc\n"
                     "slli zero, zero, 0x1f\nebreak\nsrai zero, zero, 7\n.option pop"
                     : "+r"(first) : "r"(second) : "memory");
#endif
}

static void say(const char *text) {
    semihost(0x04, (uintptr_t)text);
    semihost(0x18, 0x20026);
}
#endif

int main(void) {
    static const int16_t samples[] = {100, 120, 119, 140};
    dripfeed_tolerant_uspon climb;
    dripfeed_parser parser;
    dripfeed_answer answer = {0, 0, 0};
    size_t consumed;
    dripfeed_tolerant_uspon_init(&climb, 1);
    dripfeed_tolerant_uspon_push_i16(&climb, samples, 4, 1);
    dripfeed_parser_init(&parser, DRIPFEED_UNCOUNTED);
    dripfeed_parser_set_decimals(&parser, 1);
    dripfeed_tolerant_uspon_feed(&climb, &parser, "14.0 16.7\n", 10, &consumed);
    dripfeed_tolerant_uspon_answer(&climb, &answer);
    const char text[] = {(char)('0' + (unsigned)answer.value / 10), (char)('0' + (unsigned)answer.value % 10), '\n', 0};
    say(text);
    return 0;
}
