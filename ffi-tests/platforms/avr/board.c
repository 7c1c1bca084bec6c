/* Lets hosted programs run under simavr: they print to the UART, and stop it when they end. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdio.h>

static int put(char character, FILE *stream) {
    (void)stream;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)character;
    return 0;
}

__attribute__((constructor)) static void open_console(void) {
    static FILE console;
    fdev_setup_stream(&console, put, NULL, _FDEV_SETUP_WRITE);
    UCSR0B = _BV(TXEN0);
    stdout = stderr = &console;
}

__attribute__((destructor)) static void stop(void) {
    cli();
    sleep_enable();
    sleep_cpu();
}

/* A chip has no pages to guard, so these give plain memory. */
char *between_guard_pages(size_t size) {
    static char room[GUARDED_SIZE];
    return size <= sizeof room ? room : NULL;
}

void *before_guard_page(size_t size) {
    static char room[3 * LONGEST_BUFFER * sizeof(int32_t)];
    return size <= sizeof room ? room + sizeof room - size : NULL;
}
