cmake_minimum_required(VERSION 3.20)

include(cmake/PreferClang.cmake)
file(STRINGS version.txt version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS version.txt)
project(cutidy VERSION ${version} LANGUAGES C CXX
  DESCRIPTION "Finds and fixes the places where a GPU error can be lost")

include(cmake/Toolchain.cmake)
include(cmake/Embed.cmake)
include(cmake/StaticLink.cmake)
include(cmake/SystemHeaders.cmake)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
add_subdirectory(checks)
add_subdirectory(tool)
add_subdirectory(runtime)
add_subdirectory(packaging)
add_subdirectory(test/unit)
if(CUTIDY_FUZZ)
  add_subdirectory(test/fuzz)
endif()
