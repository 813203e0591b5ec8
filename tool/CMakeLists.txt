cutidy_add_objects(cutidy-tool *.cpp compile/*.cpp compile/*/*.cpp config/*.cpp engine/*.cpp engine/*/*.cpp report/*.cpp report/known/*.cpp)
cutidy_embed(cutidy-tool embeddedCompatibilityHeaders "${CMAKE_CURRENT_SOURCE_DIR}/compile/headers" *.h)
cutidy_embed(cutidy-tool embeddedRuntimeHeaders "${PROJECT_SOURCE_DIR}/runtime/include" *.h)

add_executable(cutidy)
target_link_libraries(cutidy PRIVATE cutidy-tool cutidy-checks clangTidy clang-cpp LLVM)
