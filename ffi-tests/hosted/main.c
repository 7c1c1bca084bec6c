#include "check.h"

int main(void) {
    test_abi();
    test_parser();
    test_uspon();
    test_metoxes2();
    test_pismo();
    puts("ok");
    return 0;
}
