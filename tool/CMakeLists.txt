cutidy_add_objects(cutidy-tool *.cpp compile/*.cpp compile/*/*.cpp config/*.cpp engine/*.cpp engine/*/*.cpp report/*.cpp report/known/*.cpp)
cutidy_embed(cutidy-tool embeddedCompatibilityHeaders "${CMAKE_CURRENT_SOURCE_DIR}/compile/headers" *.h)
cutidy_embed(cutidy-tool embeddedRuntimeHeaders "${PROJECT_SOURCE_DIR}/runtime/include" *.h)

cutidy_add_objects(cutidy-lsp lsp/*.cpp lsp/analyst/*.cpp)

add_executable(cutidy)
target_link_libraries(cutidy PRIVATE cutidy-lsp cutidy-tool cutidy-checks clangTidy clang-cpp LLVM)

# From an archive, the plugin takes only what it needs. clang-tidy's own symbols come from the program that loads it.
cutidy_add_objects(cutidy-plugin-objects plugin/*.cpp)
add_library(cutidy-archive STATIC $<TARGET_OBJECTS:cutidy-tool> $<TARGET_OBJECTS:cutidy-checks>)
add_library(cutidy-plugin MODULE)
set_target_properties(cutidy-plugin PROPERTIES PREFIX "")
target_link_libraries(cutidy-plugin PRIVATE cutidy-plugin-objects cutidy-archive clang-cpp LLVM)
