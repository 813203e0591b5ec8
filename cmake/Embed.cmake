# cutidy_embed(TARGET FUNCTION BASE GLOB...) compiles the text files under BASE that match into TARGET, as
#   llvm::ArrayRef<cutidy::EmbeddedFile> cutidy::FUNCTION();
# so that the binary needs nothing beside it.
if(CMAKE_SCRIPT_MODE_FILE)
  set(rows "")
  foreach(name IN LISTS NAMES)
    file(READ "${BASE}/${name}" text)
    string(APPEND rows "{\"${name}\", R\"cutidy-embed(${text})cutidy-embed\"},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "#include \"checks/model/EmbeddedFile.h\"
namespace cutidy {
llvm::ArrayRef<EmbeddedFile> ${FUNCTION}() {
static const EmbeddedFile Files[] = {\n${rows}};
return Files;
}
}
")
  return()
endif()

function(cutidy_embed target function base)
  list(TRANSFORM ARGN PREPEND "${base}/" OUTPUT_VARIABLE globs)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${base}" ${globs})
  list(TRANSFORM names PREPEND "${base}/" OUTPUT_VARIABLE paths)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DBASE=${base}" "-DNAMES=${names}" "-DFUNCTION=${function}" "-DOUTPUT=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${paths} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
