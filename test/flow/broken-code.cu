// Code that does not resolve is no check and no read, unless its name says that it may be.
// RUN: %check %s --no-fix

//--- .cutidy.yaml
launch-checks: [house::audit]
fix-with:
  runtime: {check-launch: AFTER_KERNEL}
//--- launches.cu
#include <framework/not_installed.h>

__global__ void step() {}

void unknownCheck() {
  step<<<1, 1>>>(); // finding: cuda-not-analysed
  // MESSAGES: launches.cu:[[@LINE-1]]:3: warning: whether the launch of 'step' is checked depends on 'FRAMEWORK_LAUNCH_CHECK'
  // MESSAGES: launches.cu:[[@LINE+1]]:3: note: this may or may not read the last error
  FRAMEWORK_LAUNCH_CHECK();
}

void shapesOfUnknownChecks(cudaStream_t queue, const char *what, framework::Stream stream) {
  switch (*what) {
  case 0:
    step<<<1, 1>>>(); // finding: cuda-not-analysed
    POST_KERNEL_CHECK;
    break;
  case 1:
    step<<<1, 1>>>(); // finding: cuda-not-analysed
    GPUAssert(queue, what, __FILE__, __LINE__);
    break;
  case 2: {
    step<<<1, 1>>>(); // finding: cuda-not-analysed
    framework::checkLast(stream);
    break;
  }
  case 3:
    step<<<1, 1>>>(); // finding: cuda-not-analysed
    framework::verify(framework::currentStream());
    break;
  }
}

void helper() { reportErrors("helper"); }
void undecidedInCallee() {
  step<<<1, 1>>>(); // finding: cuda-not-analysed
  helper();
}
void leaves() { step<<<1, 1>>>(); } // finding: cuda-not-analysed
void undecidedInCaller() {
  leaves();
  CHECK_LAST();
}
void lostEitherWay(bool careful) {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if (careful)
    CHECK_LAST();
}
cudaError_t checkedEitherWay() {
  step<<<1, 1>>>();
  CHECK_LAST();
  return cudaGetLastError();
}

void knownNames(int which) {
  step<<<1, 1>>>();
  if (which == 0)
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  else if (which == 1)
    house::audit(which, 2);
  else
    AFTER_KERNEL();
}

framework::Tensor noChecks(framework::Tensor input, int count) {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  FRAMEWORK_CHECK(count > 0, "empty");
  CHECK_INPUT(input);
  input.check();
  saveCheckpoint("step");
  blast();
  return input.sum();
}

void unknownWrapper(void *p) {
  FRAMEWORK_CHECK(cudaFree(p));
  step<<<1, 1>>>();
  FRAMEWORK_CHECK(cudaGetLastError());
}

cudaError_t unknownDispatcher(int type) {
  FRAMEWORK_DISPATCH(type, "step", ([&] { step<<<1, 1>>>(); }));
  return cudaGetLastError();
}
void uncheckedDispatcher(int type) {
  FRAMEWORK_DISPATCH(type, "step", [&] { step<<<1, 1>>>(); }); // finding: cuda-unchecked-launch
}
void checkInDispatcher(int type) {
  step<<<1, 1>>>();
  FRAMEWORK_DISPATCH(type, "step", [&] { FRAMEWORK_CHECK(cudaGetLastError()); });
}

void failedDirective() {
#if FRAMEWORK_HAS(LOGGING)
#endif
}
void afterFailedDirective() {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  failedDirective();
}

void brokenLoops(framework::Tensor input, void *p) {
  for (const auto i : framework::range(3)) {
    step<<<1, 1>>>();
    FRAMEWORK_CHECK(cudaGetLastError());
    for (auto &[key, value] : input.items())
      cudaFree(p); // finding: cuda-unchecked-call
  }
  for (int size : input.sizes())
    step<<<1, size>>>(); // finding: cuda-unchecked-launch
}

framework::Tensor checkedByDroppedCaller(framework::Tensor input) {
  step<<<1, 1>>>();
  return input;
}
framework::Tensor lostByDroppedCaller(framework::Tensor input) {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  return input;
}
cudaError_t keptCaller(framework::Tensor input) {
  lostByDroppedCaller(input);
  return cudaGetLastError();
}
struct Layer : framework::Module {
  void launch(framework::Tensor input) { step<<<1, 1>>>(); }
  cudaError_t forward(framework::Tensor input) {
    launch(input);
    auto first = checkedByDroppedCaller(input);
    return cudaGetLastError();
  }
  void backward(framework::Tensor input) { auto second = lostByDroppedCaller(input); }
};

void droppedCheck() {
  step<<<1, 1>>>(); // finding: cuda-not-analysed
  // MESSAGES: launches.cu:[[@LINE-1]]:3: warning: {{.*}} depends on 'cudaGetLastError'
  framework::Result result(cudaGetLastError());
}

void silenced() {
  step<<<1, 1>>>(); // NOLINT(cuda-unchecked-launch)
  CHECK_LAST();
}
void silencedAsUnseen() {
  step<<<1, 1>>>(); // NOLINT(cuda-not-analysed)
}
//--- statuses.cpp
#include <cuda_runtime.h>
#include <framework/not_installed.h>

void named(void *p) {
  cudaError_t logged = cudaFree(p);
  framework::Log(logged) << "done";
  cudaError_t passed = cudaFree(p);
  framework::check(passed);
  cudaError_t wrapped = cudaFree(p);
  framework::Result result = framework::from(wrapped);
}

cudaError_t deduced(framework::Tensor input) {
  auto lost = cudaFree(input.data()); // finding: cuda-unread-status
  const auto kept = cudaFree(input.data());
  return kept;
}

void notNamed(void *p, framework::Tensor input) {
  cudaError_t status = cudaFree(p); // finding: cuda-unread-status
  input.status = 1;
  framework::Result result = framework::done();
  CHECK_LAST();
}
//--- undeclared.c
#include <cuda_runtime.h>
#include <framework/not_installed.h>
void leavesToC(void);
void fromC(void) {
  leavesToC();
  check_errors("in C");
}
void linkageInMissingHeader(void);
cudaError_t checksIt(void) {
  linkageInMissingHeader();
  return cudaGetLastError();
}
//--- integers.cu
#include <framework/not_installed.h>
__global__ void sized() {}
void leavesToCaller(int32 count, const uint8 *data) { sized<<<1, count>>>(); }
cudaError_t passesIntegers(int64 count) {
  leavesToCaller(count, nullptr);
  return cudaGetLastError();
}
//--- with-c.cu
__global__ void other() {}
void linkageInMissingHeader() { other<<<1, 1>>>(); }
extern "C" void leavesToC() { other<<<1, 1>>>(); } // finding: cuda-not-analysed

// A method is not an unknown name, whatever it is called.
__global__ void guarded() {}
struct Buffer {
  void checkGuards() const {}
  void fill() const {
    guarded<<<1, 1>>>(); // finding: cuda-unchecked-launch
    checkGuards();
  }
};

// Nor is the class of an exception.
struct RangeError {
  RangeError(const char *);
};
void throws(int count) {
  guarded<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if (count < 0) {
    throw ::RangeError("count");
  }
}
