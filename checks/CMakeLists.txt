cutidy_add_objects(cutidy-checks *.cpp analysis/*.cpp analysis/*/*.cpp facts/*.cpp fixes/*.cpp)
cutidy_embed(cutidy-checks embeddedCheckPages "${PROJECT_SOURCE_DIR}/docs/checks" *.md)
