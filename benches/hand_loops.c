/* The loops that a C programmer would write instead of linking dripfeed, spans included.
 * benches/speed/hand_loops.rs builds this with -O2, loads it, and races each machine against it.
 *
 * QUESTION_TYPE answers for a whole array. QUESTION_push does so with a call for each value,
 * and QUESTION_library with a call into libdripfeed.a. */
#include <dripfeed.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t value, start, len;
} Answer;

typedef struct {
    Answer best;
    int64_t low, high;
    uint64_t low_at, tolerance, count;
} Memory;

static inline uint64_t rise(int64_t from, int64_t to) { return (uint64_t)to - (uint64_t)from; }

static inline void reach(Memory *m, int64_t value, uint64_t at) {
    if (rise(m->low, value) > m->best.value) {
        m->best = (Answer){rise(m->low, value), m->low_at, at - m->low_at + 1};
    }
}

static inline void uspon(Memory *m, int64_t value, uint64_t at) {
    if (value > m->high) {
        reach(m, value, at);
    } else {
        m->low = value;
        m->low_at = at;
    }
    m->high = value;
}

static inline void climb(Memory *m, int64_t value, uint64_t at) {
    if (value > m->high) {
        m->high = value;
        reach(m, value, at);
    } else if (value <= m->low || rise(value, m->high) > m->tolerance) {
        m->low = m->high = value;
        m->low_at = at;
    }
}

static inline void trade(Memory *m, int64_t value, uint64_t at) {
    if (value <= m->low) {
        m->low = value;
        m->low_at = at;
    }
    reach(m, value, at);
}

static inline void fall(Memory *m, int64_t value, uint64_t at) { climb(m, ~value, at); }

static inline void drawdown(Memory *m, int64_t value, uint64_t at) { trade(m, ~value, at); }

/* Right only while the profit fits in 63 bits. */
static inline void metoxes2(Memory *m, int64_t change, uint64_t at) {
    int64_t profit = (int64_t)(m->best.value + (uint64_t)change);
    m->best.value = profit > 0 ? (uint64_t)profit : 0;
    m->best.start = profit > 0 ? m->best.start : at + 1;
    m->best.len = at + 1 - m->best.start;
}

static inline void prices(Memory *m, int64_t price, uint64_t at) {
    if (price <= m->low) {
        m->low = price;
        m->low_at = at;
    }
    m->best = (Answer){rise(m->low, price), m->low_at, at - m->low_at + 1};
}

static inline void pismo(Memory *m, int64_t value, uint64_t at) {
    uint64_t gap = value > m->high ? rise(m->high, value) : rise(value, m->high);
    if ((gap < m->best.value || at == 1) && at > 0) m->best = (Answer){gap, at - 1, 2};
    m->high = value;
}

#define LOOP(name, step, type)                                                     \
    Answer name(const type *values, size_t count, uint64_t tolerance) {            \
        Memory m = {.low = INT64_MAX, .high = INT64_MAX, .tolerance = tolerance};  \
        for (size_t at = 0; at < count; at++) step(&m, values[at], at);            \
        return m.best;                                                             \
    }

#define QUESTION(name)                                                             \
    LOOP(name##_i64, name, int64_t)                                                \
    LOOP(name##_i32, name, int32_t)                                                \
    LOOP(name##_i16, name, int16_t)                                                \
    LOOP(name##_u16, name, uint16_t)                                               \
    __attribute__((noipa)) static void name##_push_one(Memory *m, int64_t value) { \
        name(m, value, m->count++);                                                \
    }                                                                              \
    static inline void name##_call(Memory *m, int64_t value, uint64_t at) {        \
        (void)at;                                                                  \
        name##_push_one(m, value);                                                 \
    }                                                                              \
    LOOP(name##_push, name##_call, int64_t)

QUESTION(uspon)
QUESTION(climb)
QUESTION(trade)
QUESTION(fall)
QUESTION(drawdown)
QUESTION(metoxes2)
QUESTION(prices)
QUESTION(pismo)

#define LIBRARY(name, machine, ...)                                                \
    Answer name##_library(const int64_t *values, size_t count,                     \
                          uint64_t tolerance) {                                    \
        machine m;                                                                 \
        dripfeed_answer answer = {0, 0, 0};                                        \
        (void)tolerance;                                                           \
        machine##_init(__VA_ARGS__);                                               \
        for (size_t at = 0; at < count; at++) machine##_push(&m, values[at]);      \
        machine##_answer(&m, &answer);                                             \
        return (Answer){answer.value, answer.start, answer.len};                   \
    }

LIBRARY(uspon, dripfeed_uspon, &m)
LIBRARY(climb, dripfeed_tolerant_uspon, &m, tolerance)
LIBRARY(trade, dripfeed_tolerant_uspon, &m, tolerance)
LIBRARY(fall, dripfeed_fall, &m, tolerance)
LIBRARY(drawdown, dripfeed_fall, &m, tolerance)
LIBRARY(metoxes2, dripfeed_metoxes2, &m)
LIBRARY(prices, dripfeed_prices, &m)
LIBRARY(pismo, dripfeed_pismo, &m)

/* The drawdown of positive prices, in millionths of a percent. It is not exact, as ours is. */
Answer percent_i64(const int64_t *prices, size_t count, uint64_t tolerance) {
    Answer best = {0, 0, 0};
    double peak = 0, steepest = 0;
    size_t peak_at = 0;
    (void)tolerance;
    for (size_t at = 0; at < count; at++) {
        double price = (double)prices[at];
        if (price >= peak) {
            peak = price;
            peak_at = at;
        } else if ((peak - price) / peak > steepest) {
            steepest = (peak - price) / peak;
            best = (Answer){0, peak_at, at - peak_at + 1};
        }
    }
    best.value = (uint64_t)(steepest * 1e8 + 0.5);
    return best;
}
