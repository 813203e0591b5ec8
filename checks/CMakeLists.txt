cutidy_add_objects(cutidy-checks *.cpp analysis/*.cpp facts/*.cpp fixes/*.cpp)
