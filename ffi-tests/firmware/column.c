/* Reads CSV tables with one header line from the UART, each ended by Ctrl-D. It writes a line for
 * each value of column 2, in hundredths, and for each bad row. */
#include <dripfeed.h>

#include "print.h"

enum { END_OF_TABLE = 0x04 };

static void report(const dripfeed_column *reader, int32_t status, const int64_t *value,
                   size_t written) {
    if (written) {
        put_text("value");
        put_number((uint64_t)*value);
        put_text("\n");
    }
    if (status != DRIPFEED_OK) {
        dripfeed_error error;
        dripfeed_column_error(reader, &error);
        put_text(dripfeed_status_text(status));
        put_number(error.line);
        put_hex(error.text, error.text_len);
        put_text("\n");
    }
}

static void read_one_table(void) {
    dripfeed_column reader;
    dripfeed_column_init(&reader, ',', 2, 1, 2);
    int64_t value;
    int32_t status;
    size_t consumed, written;
    for (uint8_t byte; (byte = uart_read()) != END_OF_TABLE;) {
        do {
            status = dripfeed_column_parse(&reader, &byte, 1, &value, 1, &consumed, &written);
            report(&reader, status, &value, written);
        } while (consumed == 0);
    }
    status = dripfeed_column_finish(&reader, &value, &written);
    report(&reader, status, &value, written);
    put_text("done\n");
}

int main(void) {
    uart_start();
    put_text("ready\n");
    for (;;) read_one_table();
}
