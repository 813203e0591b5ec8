"""Writes a program that checks every enumerator of every status type, and judges its output."""

import re
import sys
from pathlib import Path

# library, header to include, header with the enum, type, pattern of the enumerators less aliases
LIBRARIES = [
    ("CUDA runtime", "cuda_runtime_api.h", "driver_types.h", "cudaError_t", r"cudaSuccess|cudaError\w+"),
    ("CUDA driver", "cuda.h", "cuda.h", "CUresult", r"CUDA_SUCCESS|CUDA_ERROR_\w+"),
    ("cuBLAS", "cublas_v2.h", "cublas_api.h", "cublasStatus_t", r"CUBLAS_STATUS_\w+"),
    ("cuFFT", "cufft.h", "cufft.h", "cufftResult", r"CUFFT_\w+"),
    ("cuRAND", "curand.h", "curand.h", "curandStatus_t", r"CURAND_STATUS_\w+"),
    ("cuSPARSE", "cusparse.h", "cusparse.h", "cusparseStatus_t", r"CUSPARSE_STATUS_\w+"),
    ("cuSOLVER", "cusolverDn.h", "cusolver_common.h", "cusolverStatus_t", r"CUSOLVER_STATUS_\w+"),
    (
        "cuDNN",
        "cudnn.h",
        "cudnn_graph.h",
        "cudnnStatus_t",
        r"CUDNN_STATUS_(?!ALLOC_F|INVALID_V|ARCH|MAPPING|RUNTIME_PRE|VERSION)\w+",
    ),
    ("NCCL", "nccl.h", "nccl.h", "ncclResult_t", r"nccl(?!NumResults)[A-Z]\w+"),
    ("NVRTC", "nvrtc.h", "nvrtc.h", "nvrtcResult", r"NVRTC_\w+"),
    ("nvJitLink", "nvJitLink.h", "nvJitLink.h", "nvJitLinkResult", r"NVJITLINK_\w+"),
    ("CUPTI", "cupti_result.h", "cupti_result.h", "CUptiResult", r"CUPTI_(?!ERROR_FORCE_INT)\w+"),
    ("NPP", "nppdefs.h", "nppdefs.h", "NppStatus", r"NPP_(?!ERROR_RESERVED)\w+"),
    ("nvJPEG", "nvjpeg.h", "nvjpeg.h", "nvjpegStatus_t", r"NVJPEG_STATUS_\w+"),
    ("NVML", "nvml.h", "nvml.h", "nvmlReturn_t", r"NVML_SUCCESS|NVML_ERROR_(?!DEPRECATED)\w+"),
    ("cuTENSOR", "cutensor.h", "cutensor/types.h", "cutensorStatus_t", r"CUTENSOR_STATUS_\w+"),
    ("cuDSS", "cudss.h", "cudss.h", "cudssStatus_t", r"CUDSS_STATUS_\w+"),
    ("cuBLASMp", "cublasmp.h", "cublasmp.h", "cublasMpStatus_t", r"CUBLASMP_STATUS_\w+"),
    ("cuStateVec", "custatevec.h", "custatevec.h", "custatevecStatus_t", r"CUSTATEVEC_STATUS_(?!MAX_VALUE)\w+"),
    ("nvCOMP", "nvcomp/shared_types.h", "nvcomp/shared_types.h", "nvcompStatus_t", r"nvcomp(Success|Error\w+)"),
    ("OptiX", "optix_types.h", "optix_types.h", "OptixResult", r"OPTIX_(SUCCESS|ERROR_\w+)"),
    ("NVENC", "nvEncodeAPI.h", "nvEncodeAPI.h", "NVENCSTATUS", r"NV_ENC_(SUCCESS|ERR_\w+)"),
    ("NVVM", "nvvm.h", "nvvm.h", "nvvmResult", r"NVVM_(SUCCESS|ERROR_\w+)"),
    ("nvFatbin", "nvFatbin.h", "nvFatbin.h", "nvFatbinResult", r"NVFATBIN_\w+"),
    ("nvPTXCompiler", "nvPTXCompiler.h", "nvPTXCompiler.h", "nvPTXCompileResult", r"NVPTXCOMPILE_\w+"),
]
HIP_LIBRARIES = [
    ("HIP runtime", "hip/hip_runtime_api.h", "hip/hip_runtime_api.h", "hipError_t", r"hipSuccess|hipErrorInvalidValue"),
    ("hipBLAS", "hipblas/hipblas.h", "hipblas/hipblas.h", "hipblasStatus_t", r"HIPBLAS_STATUS_\w+"),
    ("hipFFT", "hipfft/hipfft.h", "hipfft/hipfft.h", "hipfftResult", r"HIPFFT_\w+"),
    ("hipRAND", "hiprand/hiprand.h", "hiprand/hiprand.h", "hiprandStatus_t", r"HIPRAND_STATUS_\w+"),
    ("hipSPARSE", "hipsparse/hipsparse.h", "hipsparse/hipsparse.h", "hipsparseStatus_t", r"HIPSPARSE_STATUS_\w+"),
    (
        "hipSOLVER",
        "hipsolver/hipsolver.h",
        "hipsolver/internal/hipsolver-types.h",
        "hipsolverStatus_t",
        r"HIPSOLVER_STATUS_\w+",
    ),
    ("rocBLAS", "rocblas/rocblas.h", "rocblas/internal/rocblas-types.h", "rocblas_status", r"rocblas_status_\w+"),
    ("rocFFT", "rocfft/rocfft.h", "rocfft/rocfft.h", "rocfft_status", r"rocfft_status_\w+"),
    ("rocRAND", "rocrand/rocrand.h", "rocrand/rocrand.h", "rocrand_status", r"ROCRAND_STATUS_\w+"),
    ("rocSPARSE", "rocsparse/rocsparse.h", "rocsparse/rocsparse-types.h", "rocsparse_status", r"rocsparse_status_\w+"),
    ("MIOpen", "miopen/miopen.h", "miopen/miopen.h", "miopenStatus_t", r"miopenStatus[A-Z]\w+"),
]
NO_FAILURES = {
    "rocblas_status_perf_degraded",
    "rocblas_status_size_increased",
    "rocblas_status_size_unchanged",
    "cudaErrorNotReady",
    "CUDA_ERROR_NOT_READY",
    "ncclInProgress",
    "NV_ENC_ERR_NEED_MORE_INPUT",
    "NVPTXCOMPILE_PARSE_ONLY_SUCCESS",
}

PROGRAM = """#include <cutidy/check.h>
{includes}
static void show(const cutidy_failure *failure, void *failed) {{
  printf("%s|%s|%s\\n", failure->library, failure->name, failure->description);
  *(int *)failed = 1;
}}
#define TRY(library, type, value) do {{ \\
    printf("%s|%s|%d|", library, #value, (int)value); \\
    failed = 0; \\
    CUTIDY_CHECK((type)value); \\
    if (!failed) puts("passes"); \\
  }} while (0)
int main(void) {{
  int failed;
  cutidy_set_handler(show, &failed);
{checks}
  return 0;
}}"""


def enumerators(header, pattern):
    text = re.sub(r"/\*.*?\*/|//[^\n]*", "", header.read_text(errors="replace"), flags=re.S)
    for body in re.findall(r"enum[\w\s]*\{([^}]*)\}", text):
        names = [name for name in re.findall(r"(?:^|,)\s*(\w+)", body) if re.fullmatch(pattern, name)]
        if any(name.upper().endswith("SUCCESS") for name in names):
            return names
    return []


def generate(libraries, folders):
    # A unit test holds the header to cutidy's list of libraries, and this holds the table above to the header.
    runtime = (Path(__file__).resolve().parents[3] / "runtime/include/cutidy/check.h").read_text()
    assert set(re.findall(r"CUTIDY_TRY_\(s, \w+, (\w+),", runtime)) == {row[3] for row in LIBRARIES + HIP_LIBRARIES}
    includes, checks = [], []
    for library, include, definition, status, pattern in libraries:
        header = next((Path(folder, definition) for folder in folders if Path(folder, definition).exists()), None)
        if header:
            includes.append(f"#include <{include}>")
            names = enumerators(header, pattern)
            assert len(names) > 1, f"no enumerators of {status} in {header}"
            # A name that is a macro stands for another enumerator.
            checks += [f'#ifndef {name}\n  TRY("{library}", {status}, {name});\n#endif' for name in names]
    print(PROGRAM.format(includes="\n".join(includes), checks="\n".join(checks)))


def judge():
    for line in sys.stdin:
        library, name, number, *outcome = line.rstrip("\n").split("|")
        if number == "0" or name in NO_FAILURES or (library == "NPP" and int(number) > 0):
            assert outcome == ["passes"], line
        elif library == "CUDA driver":
            # With no driver loaded, only the common statuses have names.
            assert outcome[0] == library and outcome[1] in (name, "status"), line
        else:
            assert outcome[:2] == [library, name] and outcome[2], line


if sys.argv[1] == "generate":
    generate(LIBRARIES, sys.argv[2:])
elif sys.argv[1] == "generate-hip":
    generate(HIP_LIBRARIES, sys.argv[2:])
else:
    judge()
