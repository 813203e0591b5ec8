# Needs nothing else of the repository, and no compiler: FetchContent can take
# it alone with SOURCE_SUBDIR runtime.
cmake_minimum_required(VERSION 3.18...4.1)
project(cutidy_runtime LANGUAGES NONE)

add_library(cutidy_runtime INTERFACE)
add_library(cutidy::runtime ALIAS cutidy_runtime)
set_target_properties(cutidy_runtime PROPERTIES EXPORT_NAME runtime)
target_include_directories(cutidy_runtime INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
