cutidy_add_objects(cutidy-tool *.cpp compile/*.cpp compile/*/*.cpp config/*.cpp engine/*.cpp report/*.cpp report/known/*.cpp)
target_compile_definitions(cutidy-tool PRIVATE "CUTIDY_VERSION=\"${PROJECT_VERSION}\"")
set_source_files_properties(compile/parse/Invocation.cpp PROPERTIES
  COMPILE_DEFINITIONS "CUTIDY_LLVM_LIBRARY_DIR=\"${LLVM_LIBRARY_DIR}\"")
cutidy_embed(cutidy-tool embeddedCompatibilityHeaders "${CMAKE_CURRENT_SOURCE_DIR}/compile/headers" *.h)

add_executable(cutidy)
target_link_libraries(cutidy PRIVATE cutidy-tool cutidy-checks clangTidy clang-cpp LLVM)
