cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 80)
project(blur LANGUAGES CUDA)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(blur OBJECT blur.cu)
# Only the database says that the launch is compiled.
target_compile_definitions(blur PRIVATE ON_GPU)
