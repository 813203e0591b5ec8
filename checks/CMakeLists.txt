cutidy_add_objects(cutidy-checks *.cpp */*.cpp analysis/*/*.cpp)
cutidy_embed(cutidy-checks embeddedCheckPages "${PROJECT_SOURCE_DIR}/docs/checks" *.md)
