#include "check.h"

int main(void) {
    test_abi();
    test_parser();
    test_column();
    test_uspon();
    test_metoxes2();
    test_pismo();
    test_tolerant_uspon();
    test_prices();
    test_fall();
    test_percent_fall();
    test_climb32();
    test_getters();
    puts("ok");
    return 0;
}
