// RUN: %check %s
template <class T> struct Box {};
template <class T> __global__ void fill(int) {}
template <class T> int operator<<(Box<T>, int);
template <class T> struct Printer {
  friend int operator<< <>(Box<T>, int);
};
template <class T> int width() { return 1; }
Box<Box<Box<int> > > nested;

void launch(int n) {
  fill<int> << <n >> 1, 32 >> > (n); // finding: cuda-unchecked-launch
  // MESSAGES: spaced-chevrons.cu:[[@LINE-1]]:3: warning: {{.*}}'fill'
  // MESSAGES-NEXT: fill<int> << <n >> 1, 32 >> > (n);
  // FIXED: {{^}}  fill<int> << <n >> 1, 32 >> > (n);
  // FIXED-NEXT: {{^}}  CUTIDY_CHECK_LAUNCH();
}

void acrossLines() {
  fill<Box<int>> << < width<Box<int> >(), // finding: cuda-unchecked-launch
      32 >>
        > (0); cudaSetDevice(0); // finding: cuda-unchecked-call
  // MESSAGES: spaced-chevrons.cu:[[@LINE-1]]:16: warning: {{.*}}'cudaSetDevice'
}

const char *text = "a << <b >> >c";
static_assert(sizeof("<< <") == 5, "text is not changed");
