// Calls dripfeed and an unrelated Rust library from one program.
#include <dripfeed.h>

#include <iostream>

extern "C" size_t neighbour_digits(uint64_t value);

int main() {
    dripfeed_uspon climb{};
    dripfeed_answer answer{};
    for (int64_t height = 0; height <= 1000; height++) dripfeed_uspon_push(&climb, height);
    dripfeed_uspon_answer(&climb, &answer);
    std::cout << neighbour_digits(answer.value) << " digits\n";
}
