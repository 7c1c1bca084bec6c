/* The drawdown of one column of a CSV file with a header line, with six decimals: what
 * `dripfeed drawdown --column NUMBER` finds. NUMBER counts from 1. Without FILE it reads standard
 * input. */
#include <dripfeed.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_LINES = 1, DECIMALS = 6, BATCH = 2048 };
#define UNIT UINT64_C(1000000)
/* With it no rise ends a fall, which makes the largest fall the drawdown. */
#define ANY_TOLERANCE UINT64_MAX

static const char USAGE[] = "usage: column NUMBER [-acmq] [FILE]\n"
                            "  -a  aligned columns, with spaces between them\n"
                            "  -c  decimal commas, with semicolons between the columns\n"
                            "  -m  skip missing values, such as NA\n"
                            "  -q  take quotes for ordinary text\n";

/* Says whether the column's number and the options are valid. */
static int set_up(dripfeed_column *reader, const char *number, const char *options) {
    char *end;
    long long column = strtoll(number, &end, 10);
    if (column < 1 || column > UINT32_MAX || *end != '\0') return 0;
    if (strspn(options, "acmq") < strlen(options)) return 0;

    uint32_t format = 0;
    if (strchr(options, 'a')) format |= DRIPFEED_COLUMN_ALIGNED;
    if (strchr(options, 'c')) format |= DRIPFEED_COLUMN_DECIMAL_COMMA;
    if (strchr(options, 'm')) format |= DRIPFEED_COLUMN_SKIP_MISSING;
    if (strchr(options, 'q')) format |= DRIPFEED_COLUMN_NO_QUOTES;
    char delimiter = strchr(options, 'c') ? ';' : ',';
    int32_t status = dripfeed_column_init(reader, delimiter, (uint32_t)column, HEADER_LINES, DECIMALS);
    return status == DRIPFEED_OK && dripfeed_column_set_format(reader, format) == DRIPFEED_OK;
}

static int32_t push_piece(dripfeed_column *reader, const char *bytes, size_t len,
                          dripfeed_fall *machine) {
    int64_t values[BATCH];
    int32_t status = DRIPFEED_OK;
    size_t consumed, written;
    for (size_t at = 0; status == DRIPFEED_OK && at < len; at += consumed) {
        status = dripfeed_column_parse(reader, bytes + at, len - at, values, BATCH, &consumed,
                                       &written);
        dripfeed_fall_push_slice(machine, values, written);
    }
    return status;
}

static int32_t push_file(dripfeed_column *reader, FILE *file, dripfeed_fall *machine) {
    static char buffer[1 << 17];
    int32_t status = DRIPFEED_OK;
    size_t len, written;
    while (status == DRIPFEED_OK && (len = fread(buffer, 1, sizeof buffer, file)) > 0)
        status = push_piece(reader, buffer, len, machine);
    if (status != DRIPFEED_OK) return status;

    int64_t last;
    status = dripfeed_column_finish(reader, &last, &written);
    dripfeed_fall_push_slice(machine, &last, written);
    return status;
}

int main(int argc, char **argv) {
    int has_options = argc > 2 && argv[2][0] == '-', file_at = 2 + has_options;
    dripfeed_column reader;
    if (argc < 2 || argc > file_at + 1 || !set_up(&reader, argv[1], has_options ? argv[2] + 1 : "")) {
        fputs(USAGE, stderr);
        return 2;
    }
    FILE *file = argc > file_at ? fopen(argv[file_at], "rb") : stdin;
    if (!file) {
        perror("cannot open the file");
        return 1;
    }

    dripfeed_fall machine;
    dripfeed_fall_init(&machine, ANY_TOLERANCE);
    int32_t status = push_file(&reader, file, &machine);
    if (ferror(file)) {
        perror("cannot read the file");
        return 1;
    }
    fclose(file);

    dripfeed_answer answer;
    if (status == DRIPFEED_OK) status = dripfeed_fall_answer(&machine, &answer);
    if (status != DRIPFEED_OK) {
        dripfeed_error error;
        dripfeed_column_error(&reader, &error);
        fprintf(stderr, "line %" PRIu64 ": %s\n", error.line, dripfeed_status_text(status));
        return 1;
    }
    printf("%" PRIu64 ".%06" PRIu64 "\n", answer.value / UNIT, answer.value % UNIT);
    return 0;
}
