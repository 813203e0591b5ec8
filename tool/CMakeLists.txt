# All that the three hosts share.
cutidy_add_objects(cutidy-tool
  support/*.cpp scan/*.cpp project/*.cpp project/*/*.cpp frontend/*.cpp frontend/*/*.cpp
  engine/*.cpp rewrite/*.cpp baseline/*.cpp report/*.cpp)
cutidy_embed(cutidy-tool embeddedBuiltinHeaders "${CMAKE_CURRENT_SOURCE_DIR}/frontend/headers" *.h)
cutidy_embed(cutidy-tool embeddedRuntimeHeaders "${PROJECT_SOURCE_DIR}/runtime/include" *.h)
cutidy_embed(cutidy-tool embeddedBriefHeaders "${PROJECT_SOURCE_DIR}/runtime/brief" *.h)
cutidy_embed(cutidy-tool embeddedResourceHeaders "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}" include/*)
cutidy_embed_system_headers(cutidy-tool)
add_library(cutidy-archive STATIC $<TARGET_OBJECTS:cutidy-tool> $<TARGET_OBJECTS:cutidy-checks>)

cutidy_add_objects(cutidy-program-objects cli/*.cpp lsp/*.cpp lsp/backend/*.cpp)
add_executable(cutidy)
target_link_libraries(cutidy PRIVATE cutidy-program-objects cutidy-archive)
# The cache tells builds apart by this.
target_link_options(cutidy PRIVATE LINKER:--build-id)
if(CUTIDY_STATIC)
  cutidy_link_statically(cutidy)
else()
  target_link_libraries(cutidy PRIVATE clangTidy clang-cpp LLVM)
endif()

# From the archive, the plugin takes only what it needs. clang-tidy's own symbols come from the program that loads it.
cutidy_add_objects(cutidy-plugin-objects plugin/*.cpp)
add_library(cutidy-plugin MODULE)
set_target_properties(cutidy-plugin PROPERTIES PREFIX "")
target_link_libraries(cutidy-plugin PRIVATE cutidy-plugin-objects cutidy-archive clang-cpp LLVM)
