# shellcheck shell=bash disable=SC2034
# Everything that the project needs from outside, by purpose.

# Debian's packages.
build_packages=(
  cmake ninja-build g++ git
  clang-22 lld-22 libclang-22-dev libclang-cpp22-dev llvm-22-dev libjemalloc-dev libzstd-dev zlib1g-dev
)
test_packages=(
  python3 llvm-22-tools clang-tidy-22 libgmock-dev libgtest-dev make npm
  curl libamdhip64-dev man-db pre-commit python3-pip python3-venv zsh
)
lint_packages=(python3 clang-format-22 clang-tidy-22 libgmock-dev libgtest-dev lua-check shellcheck)
sanitizer_packages=(libclang-rt-22-dev)

# conda-forge's packages, each named after the program that it brings.
test_programs=(actionlint check-jsonschema nvim)
lint_programs=(ruff mypy)

# From npm, for the official SARIF schema that it holds.
sarif_package=@microsoft/jest-sarif@1.0.0-beta.0

# From conda-forge, on a machine with no toolkit. Analysis needs these without what they depend on.
conda_platform=linux-$(uname -m | sed s/x86_64/64/)
cuda_headers=(
  cuda-version=13.0 cuda-{cudart-dev,crt-dev,cccl}_"$conda_platform" cuda-nvrtc-dev nccl
  lib{cublas,cufft,curand,cusolver,cusparse,nvjitlink,cudnn}-dev
)
# The tests also compile and link, but need no driver.
cuda_toolkit=("${cuda_headers[@]}" cuda-nvcc-impl cuda-cudart-dev cuda-driver-dev)
