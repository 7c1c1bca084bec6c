/* Times 100,000 instructions, or as many cycles on AVR, to show that the stopwatch is right. */
#include "print.h"

static void time_a_known_loop(void) {
    stopwatch_start();
#if defined(__AVR__)
    __builtin_avr_delay_cycles(100000);
#else
    uint32_t rounds = 50000;
#if defined(__arm__)
    __asm__ volatile(".syntax unified\n1: subs %0, #1\nbne 1b" : "+l"(rounds) : : "cc");
#else
    __asm__ volatile("1: addi %0, %0, -1\nbnez %0, 1b" : "+r"(rounds));
#endif
#endif
    put_number(stopwatch_read());
}

int main(void) {
    uart_start();
    time_a_known_loop();
    time_a_known_loop();
    put_text(" ok\n");
    for (;;) {}
}
