# clang++ compiles Clang's headers more than twice as fast as g++. A compiler that the user names wins.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CUTIDY_CLANGXX clang++-22)
  if(CUTIDY_CLANGXX)
    set(CMAKE_CXX_COMPILER "${CUTIDY_CLANGXX}")
  endif()
endif()
