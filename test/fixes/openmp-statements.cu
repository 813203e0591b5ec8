// A launch that is the whole body of an OpenMP construct keeps its check inside that body.
// RUN: %check %s
__global__ void step() {}
void locked() {
#pragma omp critical(barrier_lock)
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  // FIXED: {{^}}#pragma omp critical
  // FIXED-NEXT: {{^ *[{]}}
}
void afterBarrier() {
#pragma omp barrier
  step<<<2, 1>>>(); // finding: cuda-unchecked-launch
  // FIXED: {{^}}#pragma omp barrier
  // FIXED-NEXT: {{^ *}}step<<<2, 1>>>();
}
