# cutidy_link_statically(TARGET) puts Clang, LLVM and the C and C++ libraries into TARGET, which then runs on any Linux.
include(CMakeDependentOption)
cmake_dependent_option(CUTIDY_STATIC "Link the program statically" ON "NOT CUTIDY_SANITIZE;NOT CUTIDY_FUZZ" OFF)

function(cutidy_link_statically target)
  # LLVM's CMake targets would bring its shared libraries with them. The linker takes only what it needs from these.
  file(GLOB archives "${LLVM_LIBRARY_DIR}/libclang*.a" "${LLVM_LIBRARY_DIR}/libLLVM*.a")
  if(NOT archives MATCHES "libclangSema\\.a")
    message(FATAL_ERROR "${LLVM_LIBRARY_DIR} has no static libraries of Clang; configure with -DCUTIDY_STATIC=OFF")
  endif()
  target_link_libraries(${target} PRIVATE jemalloc -Wl,--start-group ${archives} -Wl,--end-group z zstd)
  foreach(setting Jemalloc LocalUsersOnly)
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${setting}.cpp")
  endforeach()
  target_link_options(${target} PRIVATE -static -Wl,--gc-sections)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "")
endfunction()
