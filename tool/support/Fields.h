// Visits the fields of a plain struct without naming them, so that code which
// must treat all of them can't forget one.
#pragma once

#include <cstddef>
#include <type_traits>

namespace cutidy {

/// Converts to the type of any field.
struct AnyField {
  template <typename T> operator T() const;
};

/// Returns the length of the longest initializer list that \p T accepts.
template <typename T, typename... Initializers> consteval size_t fieldCount() {
  if constexpr (requires { T{Initializers()..., AnyField()}; })
    return fieldCount<T, Initializers..., AnyField>();
  else
    return sizeof...(Initializers);
}

/// Calls \p Visit once, with all the fields of \p Object as its arguments.
template <typename Struct, typename Visitor>
void withFields(Struct &Object, Visitor Visit) {
  constexpr size_t Count = fieldCount<std::remove_const_t<Struct>>();
  static_assert(Count >= 1 && Count <= 23, "extend the list below");
#define CUTIDY_FIELDS(Number, ...)                                             \
  if constexpr (Count == (Number)) {                                           \
    auto &[__VA_ARGS__] = Object;                                              \
    Visit(__VA_ARGS__);                                                        \
  }
  // clang-format off
  CUTIDY_FIELDS(1, A)
  CUTIDY_FIELDS(2, A, B)
  CUTIDY_FIELDS(3, A, B, C)
  CUTIDY_FIELDS(4, A, B, C, D)
  CUTIDY_FIELDS(5, A, B, C, D, E)
  CUTIDY_FIELDS(6, A, B, C, D, E, F)
  CUTIDY_FIELDS(7, A, B, C, D, E, F, G)
  CUTIDY_FIELDS(8, A, B, C, D, E, F, G, H)
  CUTIDY_FIELDS(9, A, B, C, D, E, F, G, H, I)
  CUTIDY_FIELDS(10, A, B, C, D, E, F, G, H, I, J)
  CUTIDY_FIELDS(11, A, B, C, D, E, F, G, H, I, J, K)
  CUTIDY_FIELDS(12, A, B, C, D, E, F, G, H, I, J, K, L)
  CUTIDY_FIELDS(13, A, B, C, D, E, F, G, H, I, J, K, L, M)
  CUTIDY_FIELDS(14, A, B, C, D, E, F, G, H, I, J, K, L, M, N)
  CUTIDY_FIELDS(15, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O)
  CUTIDY_FIELDS(16, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P)
  CUTIDY_FIELDS(17, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q)
  CUTIDY_FIELDS(18, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R)
  CUTIDY_FIELDS(19, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S)
  CUTIDY_FIELDS(20, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T)
  CUTIDY_FIELDS(21, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U)
  CUTIDY_FIELDS(22, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V)
  CUTIDY_FIELDS(23, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W)
  // clang-format on
#undef CUTIDY_FIELDS
}

} // namespace cutidy
