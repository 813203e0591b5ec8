# find_package(cutidy) gives cutidy::runtime (the header), cutidy::cutidy (the program) and cutidy_add_target().
include("${CMAKE_CURRENT_LIST_DIR}/cutidy-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CutidyTarget.cmake")
