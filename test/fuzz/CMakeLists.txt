cutidy_add_objects(cutidy-fuzz-targets *.cpp)
# From an archive, the linker takes the parsers and leaves cutidy's main().
add_library(cutidy-archive STATIC $<TARGET_OBJECTS:cutidy-tool> $<TARGET_OBJECTS:cutidy-checks>)
add_executable(cutidy-fuzz)
target_link_libraries(cutidy-fuzz PRIVATE cutidy-fuzz-targets cutidy-archive clangTidy clang-cpp LLVM)
target_link_options(cutidy-fuzz PRIVATE -fsanitize=fuzzer)
