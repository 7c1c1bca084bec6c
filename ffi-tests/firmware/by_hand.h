/* The largest fall as a firmware engineer would write it, for the footprint table to compare with.
 * It has dripfeed_fall32's answer, but checks no pointer and returns no status. */
#ifndef BY_HAND_H
#define BY_HAND_H

#include <dripfeed.h>

typedef struct {
    uint32_t tolerance, count, peak_at;
    int32_t peak, low;
    dripfeed_answer32 best;
} by_hand;

void by_hand_init(by_hand *fall, uint32_t tolerance);
void by_hand_push(by_hand *fall, int32_t value);
void by_hand_answer(const by_hand *fall, dripfeed_answer32 *out);

#endif
