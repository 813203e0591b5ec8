// Measures what a launch check adds to the host's time for an empty launch.
//
//   nvcc -O2 -arch=native -Iruntime/include runtime/benchmark/overhead.cu
//
// Each round times one batch of every variant, in a rotating order. A figure is
// the median over the rounds of a batch's time over the unchecked batch's. The
// second unchecked variant shows the noise.

#include <algorithm>
#include <chrono>
#include <cutidy/check.h>
#include <vector>

constexpr int Rounds = 2000;
constexpr int Batch = 200; // too few to fill the launch queue and wait for it

__global__ void empty() {}

template <class Check> static double timeLaunch(Check check) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < Batch; ++i) {
    empty<<<1, 1>>>();
    check();
  }
  const auto end = std::chrono::steady_clock::now();
  CUTIDY_CHECK_LAUNCH();
  CUTIDY_CHECK(cudaDeviceSynchronize());
  return std::chrono::duration<double, std::nano>(end - start).count() / Batch;
}

static double unchecked() {
  return timeLaunch([] {});
}

static double byHand() {
  return timeLaunch([] {
    if (cudaGetLastError() != cudaSuccess)
      abort();
  });
}

static double checked() {
  return timeLaunch([] { CUTIDY_CHECK_LAUNCH(); });
}

// More places take turns than the header remembers, so each has to be copied.
static double checkedInManyPlaces() {
  return timeLaunch([line = 0]() mutable {
    line = (line + 1) % (2 * CUTIDY_SUSPECTS_);
    cutidy_check_launch_(cudaGetLastError(), nullptr, CUTIDY_FATAL_, __FILE__,
                         line, __func__);
  });
}

static double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

int main() {
  struct {
    const char *name;
    double (*measure)();
    std::vector<double> times;
  } variants[] = {{"unchecked", unchecked, {}},
                  {"unchecked again", unchecked, {}},
                  {"cudaGetLastError by hand", byHand, {}},
                  {"CUTIDY_CHECK_LAUNCH", checked, {}},
                  {"the same, in many places", checkedInManyPlaces, {}}};
  constexpr int Count = sizeof variants / sizeof *variants;

  cudaDeviceProp device;
  CUTIDY_CHECK(cudaGetDeviceProperties(&device, 0));
  for (int round = 0; round < Rounds; ++round)
    for (int turn = 0; turn < Count; ++turn) {
      auto &variant = variants[(round + turn) % Count];
      variant.times.push_back(variant.measure());
    }

  printf("%s, %d rounds of %d launches\n", device.name, Rounds, Batch);
  for (const auto &variant : variants) {
    std::vector<double> ratios;
    for (int round = 0; round < Rounds; ++round)
      ratios.push_back(variant.times[round] / variants[0].times[round]);
    printf("%-26s %6.0f ns  %+.2f %%\n", variant.name, median(variant.times),
           100 * (median(ratios) - 1));
  }
}
