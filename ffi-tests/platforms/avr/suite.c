/* Runs the hosted test function named SUITE. All of them together would not fit in RAM. */
#include "../../hosted/check.h"

int main(void) {
    SUITE();
    puts("ok");
    return 0;
}
