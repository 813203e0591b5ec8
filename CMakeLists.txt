cmake_minimum_required(VERSION 3.20)

include(cmake/PreferClang.cmake)
project(cutidy VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Finds and fixes the places where a GPU error can be lost")

include(cmake/Toolchain.cmake)
include(cmake/Embed.cmake)

add_subdirectory(checks)
add_subdirectory(tool)
add_subdirectory(runtime)
add_subdirectory(packaging)
add_subdirectory(test/unit)
if(CUTIDY_FUZZ)
  add_subdirectory(test/fuzz)
endif()
