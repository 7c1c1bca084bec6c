/* metoxes2 for a counted list on standard input. */
#include <dripfeed.h>
#include <inttypes.h>
#include <stdio.h>

static int report(int32_t status, const dripfeed_parser *parser) {
    dripfeed_error error;
    dripfeed_parser_error(parser, &error);
    fprintf(stderr, "line %" PRIu64 ": %s", error.line, dripfeed_status_text(status));
    if (error.text_len > 0) fputs(": ", stderr);
    for (uint32_t i = 0; i < error.text_len; i++) {
        unsigned char byte = (unsigned char)error.text[i];
        fprintf(stderr, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
    fputc('\n', stderr);
    return 1;
}

int main(void) {
    static char buffer[1 << 17];
    dripfeed_metoxes2 machine;
    dripfeed_parser parser;
    dripfeed_metoxes2_init(&machine);
    dripfeed_parser_init(&parser, DRIPFEED_COUNTED);

    int32_t status = DRIPFEED_OK;
    size_t len, consumed;
    while (status == DRIPFEED_OK && (len = fread(buffer, 1, sizeof buffer, stdin)) > 0)
        status = dripfeed_metoxes2_feed(&machine, &parser, buffer, len, &consumed);
    if (ferror(stdin)) {
        perror("standard input");
        return 1;
    }
    if (status == DRIPFEED_OK) status = dripfeed_metoxes2_finish(&machine, &parser);

    dripfeed_answer answer;
    if (status == DRIPFEED_OK) status = dripfeed_metoxes2_answer(&machine, &answer);
    if (status != DRIPFEED_OK) return report(status, &parser);
    printf("%" PRIu64 "\n", answer.value);
    return 0;
}
