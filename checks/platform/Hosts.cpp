#include "checks/platform/Hosts.h"

namespace cutidy {

const Host *hostOfHeader(llvm::StringRef Header) {
  constexpr bool Catches = true;
  static constexpr Host Table[] = {{"Python.h"},
                                   {"pybind11/", Catches},
                                   {"nanobind/", Catches},
                                   {"boost/python", Catches},
                                   {"torch/", Catches},
                                   {"ATen/", Catches},
                                   {"c10/", Catches},
                                   {"paddle/extension.h", Catches},
                                   {"tensorflow/"},
                                   {"xla/ffi/"},
                                   {"mex.hpp", Catches},
                                   {"mex.h"},
                                   {"jni.h"},
                                   {"node.h"},
                                   {"node_api.h"},
                                   {"napi.h"},
                                   {"Rcpp.h", Catches},
                                   {"Rinternals.h"}};
  for (const Host &Known : Table)
    if (Header.starts_with(Known.HeaderPrefix))
      return &Known;
  return nullptr;
}

} // namespace cutidy
