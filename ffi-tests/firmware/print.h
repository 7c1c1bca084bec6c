/* Writes to the UART. Numbers and bytes come after a space. */
#ifndef PRINT_H
#define PRINT_H

#include <stddef.h>

#include "board.h"

static inline void put_text(const char *text) {
    while (*text) uart_write((uint8_t)*text++);
}

static inline void put_hex(const void *bytes, size_t len) {
    uart_write(' ');
    for (const uint8_t *byte = bytes; len > 0; len--, byte++) {
        uart_write((uint8_t) "0123456789abcdef"[*byte >> 4]);
        uart_write((uint8_t) "0123456789abcdef"[*byte & 15]);
    }
}

static inline void put_number(uint64_t value) {
    char digits[22] = {0}, *first = digits + 21;
    do *--first = (char)('0' + value % 10);
    while (value /= 10);
    *--first = ' ';
    put_text(first);
}

#endif
