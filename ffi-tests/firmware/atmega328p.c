/* The UART and timer 1 of the ATmega328P and its family. */
#include <avr/io.h>

#include "board.h"

void uart_start(void) { UCSR0B = _BV(RXEN0) | _BV(TXEN0); }

uint8_t uart_read(void) {
    loop_until_bit_is_set(UCSR0A, RXC0);
    return UDR0;
}

void uart_write(uint8_t byte) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

/* The timer ticks every 64 cycles, and runs out after four million. */
void stopwatch_start(void) {
    TCCR1B = 0;
    TCNT1 = 0;
    TIFR1 = _BV(TOV1);
    TCCR1B = _BV(CS11) | _BV(CS10);
}

uint32_t stopwatch_read(void) { return TIFR1 & _BV(TOV1) ? UINT32_MAX : 64 * (uint32_t)TCNT1; }
