# Finds LLVM and defines how every C++ target of the project is compiled.
find_package(Clang 22.1 CONFIG HINTS /usr/lib/llvm-22)
if(NOT Clang_FOUND)
  message(FATAL_ERROR "cutidy needs the development files of Clang 22. scripts/run installs them.")
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# Otherwise CMake leaves room with an empty entry, which makes the loader search the working directory.
set(CMAKE_INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
# Compiling a folder as one unit takes less than half the time.
if(NOT DEFINED CMAKE_UNITY_BUILD AND CMAKE_BUILD_TYPE STREQUAL Release)
  set(CMAKE_UNITY_BUILD ON)
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld CUTIDY_HAVE_LLD)
if(CUTIDY_HAVE_LLD)
  add_link_options(-fuse-ld=lld)
endif()

option(CUTIDY_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CUTIDY_FUZZ "Build cutidy-fuzz, with the sanitizers (needs Clang)" OFF)
if(CUTIDY_SANITIZE OR CUTIDY_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(CUTIDY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# All files have the same flags: the precompiled header and scripts/lint rely on it.
add_library(cutidy-flags INTERFACE)
target_include_directories(cutidy-flags INTERFACE "${PROJECT_SOURCE_DIR}")
target_include_directories(cutidy-flags SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_options(cutidy-flags INTERFACE
  -fno-exceptions -fPIC -fvisibility-inlines-hidden -Wall -Wextra -Wno-missing-field-initializers
  # libstdc++ 12's stable_sort calls a function that it has deprecated.
  -Wno-deprecated-declarations)
target_compile_definitions(cutidy-flags INTERFACE
  "CUTIDY_VERSION=\"${PROJECT_VERSION}\"" "CUTIDY_LLVM_LIBRARY_DIR=\"${LLVM_LIBRARY_DIR}\"")

# Parsing Clang's headers is most of a file's compile time, so all targets share one precompiled header.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/Precompiled.cpp" CONTENT "")
add_library(cutidy-precompiled OBJECT "${PROJECT_BINARY_DIR}/Precompiled.cpp")
target_link_libraries(cutidy-precompiled PRIVATE cutidy-flags)
target_precompile_headers(cutidy-precompiled PRIVATE "${PROJECT_SOURCE_DIR}/cmake/Precompiled.h")

# cutidy_add_objects(TARGET GLOB...): an object library of the matching sources.
function(cutidy_add_objects target)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${target} OBJECT ${sources})
  target_link_libraries(${target} PUBLIC cutidy-flags)
  target_precompile_headers(${target} REUSE_FROM cutidy-precompiled)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()
