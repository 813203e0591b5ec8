// Paths that cannot be taken do not count.
// RUN: %check %s --no-fix -- -std=c++17
#include <cstdlib>
#include <vector>

__global__ void step() {}
static void check() {
  if (cudaGetLastError())
    std::abort();
}
bool ready();
void change(int *);
void work();

void sameTest(int n) {
  if (n > 0)
    step<<<n, 1>>>();
  work();
  if (n <= 0)
    return;
  check();
}

void bothHold(int n, bool on, const std::vector<int> &items) {
  if (n && on)
    step<<<1, 1>>>();
  if (on && n != 0)
    check();
  if (!items.empty())
    step<<<1, 1>>>();
  if (!items.empty())
    check();
}

void flag(int n) {
  bool launched = false;
  for (int i = 0; i < n; ++i)
    if (ready()) {
      step<<<1, 1>>>();
      launched = true;
    }
  if (launched)
    check();
}

void copiedTest(int n) {
  const bool any = n > 0;
  if (any)
    step<<<n, 1>>>();
  if (n > 0)
    check();
}

void constants() {
  constexpr bool Debug = false;
  if (Debug)
    step<<<1, 1>>>();
  step<<<1, 1>>>();
  for (int i = 0; true; ++i)
    if (sizeof(int) > 1) {
      check();
      break;
    }
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if (Debug)
    check();
}

void changed(int n) {
  if (n)
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  --n;
  if (n)
    check();
}

void changedByCallee(int n) {
  if (n)
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  change(&n);
  if (n)
    check();
}

void askedAgain() {
  if (ready())
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if (ready())
    check();
}

void loopMayNotRun(int n) {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  for (int i = 0; i < n; ++i)
    check();
}

void loopRuns() {
  step<<<1, 1>>>();
  for (int i = 0; i < 4; ++i)
    check();
}

void sameLoop(int devices) {
  for (int i = 0; i < devices; ++i)
    step<<<1, 1>>>();
  for (int i = 0; i < devices; ++i)
    check();
}

enum Mode { Fast, Safe };
void everyCase(Mode mode) {
  step<<<1, 1>>>();
  switch (mode) {
  case Fast:
    check();
    break;
  case Safe:
    check();
  }
}

void handlers() {
  try {
    step<<<1, 1>>>();
    work();
    check();
  } catch (int) {
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  }
}

void reportedFailure(void *p) {
  step<<<1, 1>>>();
  if (cudaFree(p) != cudaSuccess)
    cudaGetLastError();
  check();
}

void sameRange(std::vector<int> &devices, std::vector<int> &others) {
  for (int &device : devices)
    step<<<device, 1>>>();
  for (int &device : devices)
    check();
  for (int device : devices)
    step<<<device, 1>>>(); // finding: cuda-unchecked-launch
  for (int other : others)
    check();
}

void toggled(bool on) {
  bool odd = on;
  odd = !odd;
  if (odd)
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if (on)
    check();
}

static void clearAfter(int code) {
  if (code)
    cudaGetLastError();
}
static void logCode(long code) { clearAfter(code); }
struct Result {
  int code;
};

void failureAsNumber(void *p, const Result &result) {
  step<<<1, 1>>>();
  logCode(cudaFree(p));
  if (result.code != cudaSuccess)
    return;
  check();
}

void negatedChain(int n, bool on) {
  if (n && on)
    step<<<1, 1>>>();
  if (!(on && n))
    return;
  check();
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if (!(ready() || ready()))
    return;
  check();
}

static bool release(void *p) {
  if (cudaFree(p) != cudaSuccess)
    return false;
  return true;
}
static bool releaseIfAny(void *p) {
  if (!p)
    return false;
  return cudaFree(p) == cudaSuccess;
}

int failureAsResult(void *p) {
  step<<<1, 1>>>();
  int code = 0;
  if (cudaFree(p) != cudaSuccess)
    code = -1;
  if (code < 0)
    return code;
  int other = cudaFree(p) == cudaSuccess ? 0 : -1;
  if (other < 0 || !release(p))
    return -1;
  check();
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if (!releaseIfAny(p))
    return -1;
  return cudaGetLastError();
}

void textNeverShown() {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  cudaGetErrorString(cudaGetLastError());
}

__global__ void blend() {}
enum Blend { Add, Multiply };

void defaultOfFullSwitch(Blend mode) {
  switch (mode) {
  case Add:
  case Multiply:
    break;
  default:
    blend<<<1, 1>>>(); // finding: cuda-unchecked-launch
  }
}

bool fullSwitchWithoutDefault(Blend mode) {
  blend<<<1, 1>>>();
  switch (mode) {
  case Add:
    return cudaGetLastError() == cudaSuccess;
  case Multiply:
    return cudaPeekAtLastError() == cudaSuccess;
  }
  return false;
}

// A path that leaves because the project's own code tells of a failure.
enum Outcome { OutcomeSuccess, OutcomeRefused };
static Outcome prepare() {
  step<<<1, 1>>>();
  return OutcomeSuccess;
}
Outcome prepareAndCheck() {
  Outcome outcome = prepare();
  if (outcome != OutcomeSuccess)
    return outcome;
  check();
  return OutcomeSuccess;
}
