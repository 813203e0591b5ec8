checks: [cuda-stale-error, cuda-late-launch-check]
