// Prints the largest climb so far, from a noisy altimeter.
#include <dripfeed.h>

// In decimetres, like the samples. It must exceed the sensor's noise, peak to peak.
const uint32_t TOLERANCE = 10;
const int SAMPLES_PER_REPORT = 25;

dripfeed_climb32 climb;

// Put your sensor's read here. This is a made-up hill, with noise.
int16_t readAltitude() {
  static long tick = 0;
  tick = (tick + 1) % 200;
  return 5000 - 3 * labs(tick - 60) + tick * tick % 7;
}

void setup() {
  Serial.begin(115200);
  dripfeed_climb32_init(&climb, TOLERANCE);
}

void loop() {
  for (int i = 0; i < SAMPLES_PER_REPORT; i++) {
    dripfeed_climb32_push(&climb, readAltitude());
    delay(4);
  }

  dripfeed_answer32 answer;
  dripfeed_climb32_answer(&climb, &answer);
  Serial.print(F("largest climb: "));
  Serial.print(answer.value);
  Serial.print(F(" dm from "));
  Serial.print(answer.first);
  Serial.println(F(" dm"));
}
