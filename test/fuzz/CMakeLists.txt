cutidy_add_objects(cutidy-fuzz-targets *.cpp
  "${PROJECT_SOURCE_DIR}/tool/cli/CommandLine.cpp" "${PROJECT_SOURCE_DIR}/tool/lsp/Framing.cpp")
add_executable(cutidy-fuzz)
target_link_libraries(cutidy-fuzz PRIVATE cutidy-fuzz-targets cutidy-archive clangTidy clang-cpp LLVM)
target_link_options(cutidy-fuzz PRIVATE -fsanitize=fuzzer)
