// Prints the largest climb so far, from a noisy altimeter.
#include <dripfeed.h>

// In decimetres, like the samples. It must exceed the sensor's noise, peak to peak.
const uint64_t TOLERANCE = 10;
const size_t BUFFER_LEN = 25;

dripfeed_tolerant_uspon climb;

// Put your sensor's read here. This is a made-up hill, with noise.
int16_t readAltitude() {
  static long tick = 0;
  tick = (tick + 1) % 200;
  return 5000 - 3 * labs(tick - 60) + tick * tick % 7;
}

void setup() {
  Serial.begin(115200);
  dripfeed_tolerant_uspon_init(&climb, TOLERANCE);
}

void loop() {
  int16_t samples[BUFFER_LEN];
  for (size_t i = 0; i < BUFFER_LEN; i++) {
    samples[i] = readAltitude();
    delay(4);
  }
  dripfeed_tolerant_uspon_push_i16(&climb, samples, BUFFER_LEN, 1);

  dripfeed_answer answer;
  if (dripfeed_tolerant_uspon_answer(&climb, &answer) == DRIPFEED_OK) {
    Serial.print(F("largest climb: "));
    Serial.print((unsigned long)answer.value);
    Serial.println(F(" dm"));
  }
}
