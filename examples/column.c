/* The best profit from one column of prices in a CSV file with a header line.
 *     column NUMBER [FILE]        NUMBER counts from 1; without FILE, standard input
 * It prints what `dripfeed metoxes2 --prices --column NUMBER` prints, with six decimals. */
#include <dripfeed.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { HEADER_LINES = 1, DECIMALS = 6, BATCH = 2048 };
#define UNIT UINT64_C(1000000)

static int32_t push_piece(dripfeed_column *reader, const char *bytes, size_t len,
                          dripfeed_prices *machine) {
    int64_t values[BATCH];
    int32_t status = DRIPFEED_OK;
    size_t consumed, written;
    for (size_t at = 0; status == DRIPFEED_OK && at < len; at += consumed) {
        status = dripfeed_column_parse(reader, bytes + at, len - at, values, BATCH, &consumed,
                                       &written);
        dripfeed_prices_push_slice(machine, values, written);
    }
    return status;
}

static int32_t push_file(dripfeed_column *reader, FILE *file, dripfeed_prices *machine) {
    static char buffer[1 << 17];
    int32_t status = DRIPFEED_OK;
    size_t len, written;
    while (status == DRIPFEED_OK && (len = fread(buffer, 1, sizeof buffer, file)) > 0)
        status = push_piece(reader, buffer, len, machine);
    if (status != DRIPFEED_OK) return status;

    int64_t last;
    status = dripfeed_column_finish(reader, &last, &written);
    dripfeed_prices_push_slice(machine, &last, written);
    return status;
}

int main(int argc, char **argv) {
    char *end = NULL;
    long long column = argc == 2 || argc == 3 ? strtoll(argv[1], &end, 10) : 0;
    dripfeed_column reader;
    if (column < 1 || column > UINT32_MAX || *end != '\0' ||
        dripfeed_column_init(&reader, ',', (uint32_t)column, HEADER_LINES, DECIMALS) != DRIPFEED_OK) {
        fputs("usage: column NUMBER [FILE]\n", stderr);
        return 2;
    }
    FILE *file = argc == 3 ? fopen(argv[2], "rb") : stdin;
    if (!file) {
        perror("cannot open the file");
        return 1;
    }

    dripfeed_prices machine;
    dripfeed_prices_init(&machine);
    int32_t status = push_file(&reader, file, &machine);
    if (ferror(file)) {
        perror("cannot read the file");
        return 1;
    }
    fclose(file);

    dripfeed_answer answer;
    if (status == DRIPFEED_OK) status = dripfeed_prices_answer(&machine, &answer);
    if (status != DRIPFEED_OK) {
        dripfeed_error error;
        dripfeed_column_error(&reader, &error);
        fprintf(stderr, "line %" PRIu64 ": %s\n", error.line, dripfeed_status_text(status));
        return 1;
    }
    printf("%" PRIu64 ".%06" PRIu64 "\n", answer.value / UNIT, answer.value % UNIT);
    return 0;
}
