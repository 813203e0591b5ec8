// The check, or the clear, can be in any caller or callee.
// RUN: %check %s --no-fix -- -std=c++17 -rdc=true
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <memory>
#include <thread>

__global__ void step() {}
bool ready();
__host__ __device__ static void check() {
  if (cudaGetLastError())
    __builtin_trap();
}

static void inner() { step<<<1, 1>>>(); }
static void outer() { inner(); }
void allCheck() {
  outer();
  check();
}

static void shared() {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
}
static void middle() { shared(); }
// MESSAGES: :[[@LINE-1]]:24: note: 'middle' does not check after this call
void careful() {
  middle();
  check();
}
void careless() { middle(); }
// MESSAGES: :[[@LINE-1]]:19: note: 'careless' does not check after this call

static void recurse(int depth) {
  step<<<1, 1>>>();
  if (depth)
    recurse(depth - 1);
}
void checksRecursion() {
  recurse(3);
  check();
}

void pong(int);
void ping(int n) {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if (n)
    pong(n - 1);
}
void pong(int n) { ping(n); }

struct Guard {
  ~Guard() { check(); }
};
void guarded() {
  Guard guard;
  step<<<1, 1>>>();
  if (ready())
    return;
  step<<<1, 1>>>();
}

struct Layer {
  virtual void forward() = 0;
  virtual void finish() { check(); }
};
struct Dense : Layer {
  void forward() override { step<<<1, 1>>>(); }
  void finish() override {}
};
void dispatch(Layer &layer) {
  layer.forward();
  check();
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  layer.finish();
}

static void entry(short) { step<<<1, 1>>>(); }
void (*table[])(short) = {entry};
void throughTable() {
  table[0](0);
  check();
}

static void callback(char) {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
}
void subscribe(void (*)(char));
void neverCalledHere() {
  subscribe(callback);
  check();
}

template <typename Body> static void checked(Body body) {
  body();
  check();
}
static void timed(const std::function<void(long)> &body) {
  body(0);
  check();
}
void lambdas(int *first, int *last) {
  checked([] { step<<<1, 1>>>(); });
  timed([](long) { step<<<1, 1>>>(); });
  std::for_each(first, last, [](int) { step<<<1, 1>>>(); });
  check();
  std::thread([] {
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  }).join();
  check();
}

template <bool Checks> void maybe() {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if constexpr (Checks)
    check();
}
template <typename T> void typed() {
  if constexpr (sizeof(T) == 1)
    step<<<1, 1>>>();
  else
    step<<<2, 1>>>();
}
template <typename Policy> void withPolicy() {
  step<<<1, 1>>>();
  Policy::after();
}
struct Strict {
  static void after() { check(); }
};
void templates() {
  maybe<true>();
  withPolicy<Strict>();
  typed<int>();
  check();
  maybe<false>();
}

struct Buffer {
  Buffer() { step<<<1, 1>>>(); }
};
void constructs() {
  auto owned = std::make_unique<Buffer>();
  Buffer local;
  check();
}

__global__ void parent() {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
}
__global__ void carefulParent() {
  step<<<1, 1>>>();
  check();
}
void host() {
  parent<<<1, 1>>>();
  check();
}

template <typename T> void textOnly(T value) {
  auto launch = [&] { step<<<value, 1>>>(); };
  launch();
  check();
  checked([&] { step<<<value, 1>>>(); });
  auto last = [&] {
    step<<<value, 1>>>(); // finding: cuda-unchecked-launch
  };
  last();
}

void guardOnHeap() {
  auto guard = std::make_unique<Guard>();
  step<<<1, 1>>>();
}
