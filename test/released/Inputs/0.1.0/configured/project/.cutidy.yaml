version: 1
inherit: true
checks: [cuda-late-launch-check, -cuda-unread-status]
exclude: [vendor]
ignore-calls: ['ignoredH*']
extra-flags: -DFROM_FLAGS=3
status-types: [Outcome]
launch-checks: [lookAtLaunch]
fix-mode: report
fix-with:
  runtime:
    check: RUNTIME_CHECK
    report: RUNTIME_WARN
    check-launch: LAUNCH_CHECK
    report-launch: LAUNCH_WARN
    header: gpu/errors.h
  driver: {check: DRIVER_CHECK}
  cublas: {check: CUBLAS_CHECK}
  cufft: {check: CUFFT_CHECK}
  curand: {check: CURAND_CHECK}
  cusparse: {check: CUSPARSE_CHECK}
  cusolver: {check: CUSOLVER_CHECK}
  cudnn: {check: CUDNN_CHECK}
  nccl: {check: NCCL_CHECK}
  nvrtc: {check: NVRTC_CHECK}
  nvjitlink: {check: NVJITLINK_CHECK}
  cupti: {check: CUPTI_CHECK}
  npp: {check: NPP_CHECK}
  nvjpeg: {check: NVJPEG_CHECK}
  nvml: {check: NVML_CHECK}
  Outcome: {check: OUTCOME_CHECK}
database: commands/gpu.json
cuda-path: ../toolkit
baseline: accepted.json
runtime-include: <installed/check.h>
runtime-header: gpu/copied.h
time-limit: 2
memory-limit: 400
