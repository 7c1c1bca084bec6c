/* metoxes2 as most people would first write it. Reads standard input. */
#include <inttypes.h>
#include <stdio.h>

int main(void) {
    int64_t left, change, best = 0;
    if (scanf("%" SCNd64, &left) != 1) return 1;
    while (left-- > 0) {
        if (scanf("%" SCNd64, &change) != 1) return 1;
        best = best + change > 0 ? best + change : 0;
    }
    printf("%" PRId64 "\n", best);
    return 0;
}
