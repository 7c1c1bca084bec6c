/* Rust's own sqrt, had it replaced libm's, would not set errno. */
#include <dripfeed.h>
#include <errno.h>
#include <math.h>

int main(void) {
    volatile double negative = -1;
    errno = 0;
    // cppcheck-suppress invalidFunctionArg
    int sqrt_is_from_libm = isnan(sqrt(negative)) && errno == EDOM;
    return sqrt_is_from_libm && dripfeed_version() != NULL ? 0 : 1;
}
