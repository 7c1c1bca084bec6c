/* Reads lists of integers from the UART, each ended by Ctrl-D. It reports and drops bad tokens,
 * and after each list writes every machine's answer and saved state. */
#include <dripfeed.h>

#include "print.h"

enum { END_OF_LIST = 0x04 };

static void report_token(int32_t status, const dripfeed_parser *parser) {
    dripfeed_error error;
    if (status == DRIPFEED_OK) return;
    dripfeed_parser_error(parser, &error);
    put_text("dropped");
    put_number(error.line);
    put_number(error.offset);
    put_hex(error.text, error.text_len);
    put_text(" ");
    put_text(dripfeed_status_text(status));
    put_text("\n");
}

static void report_result(const char *problem, int32_t status, const dripfeed_answer *answer,
                          const uint8_t *state, size_t state_size) {
    put_text(problem);
    put_hex(state, state_size);
    if (status == DRIPFEED_OK) {
        put_number(answer->value);
        put_number(answer->start);
        put_number(answer->len);
    } else {
        put_text(" ");
        put_text(dripfeed_status_text(status));
    }
    put_text("\n");
}

/* The answer comes from a machine that was saved, loaded and merged, to run that code here too. */
#define REPORT(problem, machine, state_size)                                  \
    do {                                                                      \
        uint8_t state[state_size];                                            \
        dripfeed_##problem loaded, merged = {{0}};                            \
        dripfeed_answer answer = {0};                                         \
        int32_t status = dripfeed_##problem##_save(machine, state, sizeof state); \
        if (!status) status = dripfeed_##problem##_load(&loaded, state, sizeof state); \
        if (!status) status = dripfeed_##problem##_merge(&merged, &loaded);   \
        if (!status) status = dripfeed_##problem##_answer(&merged, &answer);  \
        report_result(#problem, status, &answer, state, sizeof state);        \
    } while (0)

/* uspon is fed directly. A second parser hands out values, which the other two share. */
static void answer_one_list(void) {
    dripfeed_uspon uspon = {{0}};
    dripfeed_metoxes2 metoxes2 = {{0}};
    dripfeed_pismo pismo = {{0}};
    dripfeed_parser feeder, parser;
    dripfeed_parser_init(&feeder, DRIPFEED_UNCOUNTED);
    parser = feeder;

    int64_t value;
    size_t consumed, written;
    for (uint8_t byte; (byte = uart_read()) != END_OF_LIST;) {
        do report_token(dripfeed_uspon_feed(&uspon, &feeder, &byte, 1, &consumed), &feeder);
        while (consumed == 0);
        do {
            dripfeed_parser_parse(&parser, &byte, 1, &value, 1, &consumed, &written);
            dripfeed_metoxes2_push_slice(&metoxes2, &value, written);
            if (written) dripfeed_pismo_push(&pismo, value);
        } while (consumed == 0);
    }
    report_token(dripfeed_uspon_finish(&uspon, &feeder), &feeder);
    dripfeed_parser_finish(&parser, &value, &written);
    if (written) dripfeed_metoxes2_push(&metoxes2, value);
    dripfeed_pismo_push_slice(&pismo, &value, written);

    REPORT(uspon, &uspon, DRIPFEED_USPON_STATE_SIZE);
    REPORT(metoxes2, &metoxes2, DRIPFEED_METOXES2_STATE_SIZE);
    REPORT(pismo, &pismo, DRIPFEED_PISMO_STATE_SIZE);
    put_text("done\n");
}

int main(void) {
    uart_start();
    put_text("ready\n");
    for (;;) answer_one_list();
}
