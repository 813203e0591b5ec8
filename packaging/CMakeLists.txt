# What is installed, and the .deb and .tar.gz. No installed file holds the prefix, so an installation can be moved.
set(package_folder lib/cmake/cutidy)

install(TARGETS cutidy cutidy_runtime EXPORT cutidy-targets RUNTIME DESTINATION bin)
if(TARGET cutidy-plugin)
  install(TARGETS cutidy-plugin LIBRARY DESTINATION lib/cutidy COMPONENT plugin)
endif()
install(DIRECTORY ../runtime/include/ DESTINATION include)
install(DIRECTORY ../docs/ DESTINATION share/doc/cutidy/docs)
install(DIRECTORY ../hooks/ DESTINATION share/doc/cutidy/hooks FILES_MATCHING PATTERN *.yml)
install(FILES ../README.md DESTINATION share/doc/cutidy OPTIONAL)
install(FILES ../LICENSE DESTINATION share/doc/cutidy)
install(FILES ../runtime/LICENSE DESTINATION share/doc/cutidy RENAME LICENSE.runtime)
# write-packages makes this file.
install(FILES "${PROJECT_BINARY_DIR}/NOTICES" DESTINATION share/doc/cutidy OPTIONAL)
install(FILES cutidy.schema.json DESTINATION share/cutidy)
install(FILES completion/cutidy.bash DESTINATION share/bash-completion/completions RENAME cutidy)
install(FILES completion/_cutidy DESTINATION share/zsh/vendor-completions)

set(manual "${CMAKE_CURRENT_BINARY_DIR}/cutidy.1")
add_custom_command(OUTPUT "${manual}"
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/write-manual" $<TARGET_FILE:cutidy> "${manual}"
  DEPENDS cutidy write-manual VERBATIM)
add_custom_target(cutidy-manual ALL DEPENDS "${manual}")
install(FILES "${manual}" DESTINATION share/man/man1)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(cutidy-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(EXPORT cutidy-targets NAMESPACE cutidy:: DESTINATION ${package_folder})
install(FILES cutidy-config.cmake CutidyTarget.cmake "${CMAKE_CURRENT_BINARY_DIR}/cutidy-config-version.cmake"
  DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME "cutidy-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The cutidy project")
set(CPACK_PACKAGE_DESCRIPTION
  "cutidy reports CUDA calls and kernel launches whose failure would go unnoticed,\nand adds the missing checks.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# The program needs no library, and only clang-tidy loads the plugin.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${LLVM_VERSION_MAJOR}")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build[^/]*/")
include(CPack)
