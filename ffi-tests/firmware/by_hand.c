#include "by_hand.h"

void by_hand_init(by_hand *fall, uint32_t tolerance) {
    *fall = (by_hand){.tolerance = tolerance, .peak = INT32_MIN, .low = INT32_MIN};
}

void by_hand_push(by_hand *fall, int32_t value) {
    uint32_t at = fall->count++;
    if (value < fall->low) {
        uint32_t size = (uint32_t)fall->peak - (uint32_t)value;
        fall->low = value;
        if (size > fall->best.value)
            fall->best = (dripfeed_answer32){size, fall->peak_at, at + 1 - fall->peak_at, fall->peak};
    } else if (value >= fall->peak || (uint32_t)value - (uint32_t)fall->low > fall->tolerance) {
        fall->peak = fall->low = value;
        fall->peak_at = at;
    }
}

void by_hand_answer(const by_hand *fall, dripfeed_answer32 *out) { *out = fall->best; }
