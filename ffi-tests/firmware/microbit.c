/* BBC micro:bit: a Cortex-M0, and the UART of the nRF51. */
#include "board.h"

#define MEGAHERTZ 16
#include "systick.h"

#define UART(offset) REGISTER(0x40002000 + (offset))
enum { START_RX = 0x000, START_TX = 0x008, RX_READY = 0x108, TX_READY = 0x11C };
enum { ENABLE = 0x500, RX_DATA = 0x518, TX_DATA = 0x51C };

void uart_start(void) {
    UART(ENABLE) = 4;
    UART(START_RX) = 1;
    UART(START_TX) = 1;
}

uint8_t uart_read(void) {
    while (!UART(RX_READY)) {}
    UART(RX_READY) = 0;
    return (uint8_t)UART(RX_DATA);
}

void uart_write(uint8_t byte) {
    UART(TX_READY) = 0;
    UART(TX_DATA) = byte;
    while (!UART(TX_READY)) {}
}
