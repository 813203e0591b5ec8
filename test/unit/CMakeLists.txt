# scripts/test asks for this target by name, so that other builds need no GoogleTest.
cutidy_add_objects(cutidy-unit-objects *.cpp)
set_target_properties(cutidy-unit-objects PROPERTIES EXCLUDE_FROM_ALL ON)
add_executable(cutidy-unit-tests EXCLUDE_FROM_ALL)
set_target_properties(cutidy-unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/unit")
target_link_libraries(cutidy-unit-tests PRIVATE
  cutidy-unit-objects cutidy-archive clangTidy clang-cpp LLVM gmock gtest_main gtest)
