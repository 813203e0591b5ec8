cutidy_add_objects(cutidy-tool *.cpp compile/*.cpp config/*.cpp engine/*.cpp report/*.cpp)
target_compile_definitions(cutidy-tool PRIVATE "CUTIDY_VERSION=\"${PROJECT_VERSION}\"")

add_executable(cutidy)
target_link_libraries(cutidy PRIVATE cutidy-tool cutidy-checks clangTidy clang-cpp LLVM)
