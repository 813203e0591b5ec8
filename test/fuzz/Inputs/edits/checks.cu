/* Licence */
#ifndef G
#define G
#include <a.h>
#define RUN(x) \
  f(x);        \
  g()
#if A
int f() { if (!ok(call, "copy")) return 1; launch; CHECK("m", __LINE__); }
#endif
#endif
