// Keeps the argument of assert in the syntax tree under NDEBUG, which stays
// defined for the project's own code. Like the real header, it has no guard.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include_next <assert.h>
#pragma pop_macro("NDEBUG")
