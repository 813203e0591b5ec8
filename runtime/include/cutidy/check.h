/* cutidy/check.h: error checks for CUDA, HIP and their libraries, for C and
 * C++.
 *
 *   CUTIDY_CHECK(call)         explains a failure and stops the program
 *   CUTIDY_CHECK_THROW(call)   throws cutidy::error, whatever the policy
 *   CUTIDY_CHECK_RETURN(call)  explains it, and returns the status
 *   CUTIDY_REPORT(call)        explains it; never stops or throws
 *   CUTIDY_REPORT_KEEP(call)   the same, and leaves it as the last error
 *
 * Each has a twin for the <<<>>> launch before it, such as
 * CUTIDY_CHECK_LAUNCH([stream]) and CUTIDY_REPORT_LAUNCH_KEEP([stream]).
 *
 * Each evaluates its argument once. The status's type tells the library: the
 * runtime, the driver, or another, such as cuBLAS, NCCL or rocBLAS.
 *
 *   cutidy_set_policy(CUTIDY_THROW)     or CUTIDY_EXIT, _ABORT, _LOG
 *   cutidy_set_handler(function, data)  takes over printing and stopping
 *   cutidy_is_sticky(failure)           tells whether the GPU is lost for good
 *
 * In the environment:
 *
 *   CUTIDY_ON_ERROR=exit|abort|throw|log  overrides the policy and the handler
 *   CUTIDY_SYNC=1                         makes launch checks wait
 *
 * It includes no GPU header and needs no library. Names
 * that end in an underscore are private.
 *
 * SPDX-License-Identifier: MIT-0
 * Copy and change this file as you like. No notice or credit is required.
 */
#if !defined(CUTIDY_CHECK_VERSION) && !defined(__CUDACC_RTC__)
#define CUTIDY_CHECK_VERSION 3

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__cplusplus) && (defined(__cpp_exceptions) || defined(_CPPUNWIND))
#define CUTIDY_EXCEPTIONS_ 1
#else
#define CUTIDY_EXCEPTIONS_ 0
#endif

/* The code below is both C and C++, and lands in builds with any -Werror. */
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wzero-as-null-pointer-constant"
#else
#pragma GCC diagnostic ignored "-Wdeclaration-after-statement"
#endif
#if !defined(__clang__) && __GNUC__ >= 7
#pragma GCC diagnostic ignored "-Wformat-truncation"
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wuseless-cast"
#endif
#endif
#endif

#ifdef __cplusplus
extern "C++" {
#include <exception>
/* Many programs have a macro of this name. */
#pragma push_macro("error")
#undef error
#endif

/* ---- What a program can use ---------------------------------------------- */

/** What CUTIDY_CHECK does about a failure. */
typedef enum cutidy_policy {
  CUTIDY_EXIT = 1, /**< Print, and exit with status 1. The default. */
  CUTIDY_ABORT,    /**< Print, and abort. */
  CUTIDY_THROW,    /**< Throw cutidy::error; exit where that is impossible. */
  CUTIDY_LOG       /**< Print, and go on. */
} cutidy_policy;

/** The policy of this translation unit until the program sets one. */
#ifndef CUTIDY_DEFAULT_POLICY
#define CUTIDY_DEFAULT_POLICY CUTIDY_EXIT
#endif

typedef struct cutidy_failure {
  const char *file;
  const char *function;
  const char *call;    /**< The checked source text. */
  const char *library; /**< "CUDA runtime", "cuBLAS", ... */
  int line;
  int status;
  int fatal;             /**< 0 if the check is one that must not stop. */
  unsigned count;        /**< How often this status has failed here. */
  char name[96];         /**< "cudaErrorMemoryAllocation" */
  char description[160]; /**< "out of memory" */
  char message[2048];    /**< All that would be printed, less the last \n. */
} cutidy_failure;

/** Called on the failing thread. The program goes on if it returns. It may
 *  throw or longjmp when failure->fatal is set. */
typedef void (*cutidy_handler)(const cutidy_failure *failure, void *data);

#ifdef __cplusplus
namespace cutidy {
/** Thrown under CUTIDY_THROW. */
class
#ifdef __ELF__
    __attribute__((visibility("default")))
#endif
    error : public std::exception {
public:
  explicit error(const cutidy_failure &details) noexcept : failure_(details) {}
  const char *what() const noexcept override { return failure_.message; }
  const cutidy_failure &failure() const noexcept { return failure_; }

private:
  cutidy_failure failure_;
};
} // namespace cutidy
#endif

/* ---- Compilers and linking ----------------------------------------------- */

#ifdef __GNUC__
#define CUTIDY_FUNCTION_ static __inline__
#define CUTIDY_HOT_ static __inline__ __attribute__((always_inline))
#define CUTIDY_APART_ static __attribute__((noinline, unused))
#define CUTIDY_COLD_ static __attribute__((cold, noinline, unused))
#define CUTIDY_SHARED_ __attribute__((weak, visibility("default")))
#define CUTIDY_RARELY_(condition) __builtin_expect(!!(condition), 0)
#define CUTIDY_LOAD_(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define CUTIDY_SWAP_(place, value)                                             \
  __atomic_exchange_n(&(place), value, __ATOMIC_ACQ_REL)
#define CUTIDY_RELEASE_(place) __atomic_store_n(&(place), 0, __ATOMIC_RELEASE)
#else
#include <intrin.h>
#define CUTIDY_FUNCTION_ static __inline
#define CUTIDY_HOT_ static __forceinline
#define CUTIDY_APART_ static __inline __declspec(noinline)
#define CUTIDY_COLD_ CUTIDY_APART_
#define CUTIDY_SHARED_ __declspec(selectany)
#define CUTIDY_RARELY_(condition) (condition)
#define CUTIDY_LOAD_(place) (*(volatile long *)&(place))
#define CUTIDY_SWAP_(place, value) _InterlockedExchange(&(place), value)
#define CUTIDY_RELEASE_(place) (void)_InterlockedExchange(&(place), 0)
#endif

/* The runtime's names are pasted together, so that neither hipify nor a
 * project's own macros for another vendor can change them. */
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) ||                       \
    defined(__HIP_PLATFORM_HCC__)
#define CUTIDY_HIP_ 1
#define CUTIDY_API_(name) hip##name
#define CUTIDY_PREFIX_ "hip"
#define CUTIDY_VENDOR_ "HIP"
typedef struct ihipStream_t *cutidy_stream_t_;
#else
#define CUTIDY_HIP_ 0
#define CUTIDY_API_(name) cuda##name
#define CUTIDY_PREFIX_ "cuda"
#define CUTIDY_VENDOR_ "CUDA"
typedef struct CUstream_st *cutidy_stream_t_;
#endif

/* A status's type does not prove that its library is linked, so functions are
 * reached by weak references, which are null if it is not. Without those, the
 * runtime is called if it is declared. */
#if defined(__GNUC__) && defined(__ELF__)
#define CUTIDY_WEAK_(result, prefix, name, ...)                                \
  static result cutidy_##name##_(__VA_ARGS__)                                  \
      __attribute__((weakref(prefix #name)))
#define CUTIDY_LINKED_(name) (&cutidy_##name##_ != NULL)
#define CUTIDY_CALL_(name) cutidy_##name##_
#define CUTIDY_ENUM_(tag) unsigned
CUTIDY_WEAK_(void *, "", dlopen, const char *, int);
CUTIDY_WEAK_(void *, "", dlsym, void *, const char *);
CUTIDY_WEAK_(int, "", dlclose, void *);
CUTIDY_WEAK_(unsigned long, "", pthread_self, void);
CUTIDY_WEAK_(const char *, CUTIDY_PREFIX_, GetErrorName, unsigned);
CUTIDY_WEAK_(const char *, CUTIDY_PREFIX_, GetErrorString, unsigned);
CUTIDY_WEAK_(unsigned, CUTIDY_PREFIX_, GetLastError, void);
CUTIDY_WEAK_(unsigned, CUTIDY_PREFIX_, PeekAtLastError, void);
CUTIDY_WEAK_(unsigned, CUTIDY_PREFIX_, StreamIsCapturing, cutidy_stream_t_,
             unsigned *);
CUTIDY_WEAK_(unsigned, CUTIDY_PREFIX_, StreamSynchronize, cutidy_stream_t_);
CUTIDY_WEAK_(unsigned, CUTIDY_PREFIX_, ThreadExchangeStreamCaptureMode,
             unsigned *);
#elif defined(CUDART_VERSION) && !CUTIDY_HIP_
#define CUTIDY_LINKED_(name) 1
#define CUTIDY_CALL_(name) CUTIDY_API_(name)
#define CUTIDY_ENUM_(tag) enum CUTIDY_API_(tag)
#endif

/* Points *function at `name` if the driver is already loaded. A weak reference
 * would not do: programs that load it have variables of the same names. */
CUTIDY_FUNCTION_ int cutidy_find_in_driver_(void *function, const char *name) {
  void *address = NULL;
#ifdef CUTIDY_WEAK_
  const int lazy_no_load = 0x1 | 0x4; /* RTLD_LAZY | RTLD_NOLOAD */
  void *driver = NULL;
  if (CUTIDY_LINKED_(dlopen) && CUTIDY_LINKED_(dlsym) &&
      CUTIDY_LINKED_(dlclose))
    driver = cutidy_dlopen_("libcuda.so.1", lazy_no_load);
  if (driver) {
    address = cutidy_dlsym_(driver, name);
    cutidy_dlclose_(driver);
  }
#else
  (void)name;
#endif
  memcpy(function, &address, sizeof address);
  return address != NULL;
}

/* ---- The program's one copy of the settings ------------------------------ */

enum { CUTIDY_SYNC_UNREAD_, CUTIDY_SYNC_OFF_, CUTIDY_SYNC_ON_ };
enum { CUTIDY_COUNTERS_ = 256 };

/* Copies of this header from different releases meet in one program, so the
 * layout may change only together with the variable's name. */
struct cutidy_state_ {
  long sync;
  long exiting;
  long lock; /* guards the rest */
  int policy;
  cutidy_handler handler;
  void *data;
  struct {
    unsigned key;
    unsigned count;
  } counters[CUTIDY_COUNTERS_];
};

#ifdef __cplusplus
extern "C" {
#endif
extern CUTIDY_SHARED_ struct cutidy_state_ cutidy_state_v1_;
CUTIDY_SHARED_ struct cutidy_state_ cutidy_state_v1_ = {0,    0,    0,       0,
                                                        NULL, NULL, {{0, 0}}};
#ifdef __cplusplus
}
#endif

CUTIDY_FUNCTION_ struct cutidy_state_ *cutidy_lock_(void) {
  while (CUTIDY_SWAP_(cutidy_state_v1_.lock, 1)) {
  }
  return &cutidy_state_v1_;
}

CUTIDY_FUNCTION_ void cutidy_unlock_(void) {
  CUTIDY_RELEASE_(cutidy_state_v1_.lock);
}

/** Sets the policy of the whole program. */
CUTIDY_FUNCTION_ void cutidy_set_policy(cutidy_policy policy) {
  cutidy_lock_()->policy = (int)policy;
  cutidy_unlock_();
}

/** Sends every failure to `handler`, or to the policy again if it is null. */
CUTIDY_FUNCTION_ void cutidy_set_handler(cutidy_handler handler, void *data) {
  struct cutidy_state_ *state = cutidy_lock_();
  state->handler = handler;
  state->data = data;
  cutidy_unlock_();
}

/* ---- The latest launches ------------------------------------------------- */

enum { CUTIDY_SUSPECTS_ = 8 };

/* A launch check that has passed. The names are copies, as the library that
 * has the originals may be unloaded. */
struct cutidy_place_ {
  const char *key;
  int line;
  char file[100];
  char function[48];
};

/* A place has one slot however often it passes, so that a loop does not push
 * the others out. As above, the layout belongs to the variable's name. */
struct cutidy_launches_ {
  long lock;
  unsigned long long clock;
  unsigned long long passed_at[CUTIDY_SUSPECTS_]; /* 0 for an empty slot */
  struct cutidy_place_ places[CUTIDY_SUSPECTS_];
};

#ifdef __cplusplus
extern "C" {
#endif
extern CUTIDY_SHARED_ struct cutidy_launches_ cutidy_launches_v1_;
CUTIDY_SHARED_ struct cutidy_launches_ cutidy_launches_v1_ = {
    0, 0, {0}, {{NULL, 0, "", ""}}};
#ifdef __cplusplus
}
#endif

/* Gives up in the end, since no launch should wait for a thread that has lost
 * its processor. */
CUTIDY_FUNCTION_ int cutidy_lock_launches_(long tries) {
  while (tries-- > 0)
    if (!CUTIDY_LOAD_(cutidy_launches_v1_.lock) &&
        !CUTIDY_SWAP_(cutidy_launches_v1_.lock, 1))
      return 1;
  return 0;
}

/* Of a name that is too long, the end tells more. */
CUTIDY_FUNCTION_ void cutidy_copy_end_(char *to, size_t room,
                                       const char *name) {
  const size_t size = strlen(name) + 1;
  const size_t cut = size > room ? size - room : 0;
  memcpy(to, name + cut, size - cut);
  if (cut)
    memset(to, '.', 3);
}

CUTIDY_FUNCTION_ void cutidy_remember_(const char *file, int line,
                                       const char *function) {
  struct cutidy_launches_ *ring = &cutidy_launches_v1_;
  int slot = 0, oldest = 0;
  if (!cutidy_lock_launches_(10000))
    return;
  for (; slot < CUTIDY_SUSPECTS_; ++slot) {
    if (ring->places[slot].line == line && ring->places[slot].key == file)
      break;
    if (ring->passed_at[slot] < ring->passed_at[oldest])
      oldest = slot;
  }
  if (slot == CUTIDY_SUSPECTS_) {
    struct cutidy_place_ *place = &ring->places[slot = oldest];
    place->key = file;
    place->line = line;
    cutidy_copy_end_(place->file, sizeof place->file, file);
    cutidy_copy_end_(place->function, sizeof place->function, function);
  }
  ring->passed_at[slot] = ++ring->clock;
  CUTIDY_RELEASE_(ring->lock);
}

/* ---- Naming a status ----------------------------------------------------- */

enum {
  CUTIDY_UNKNOWN_,
  CUTIDY_RUNTIME_,
  CUTIDY_DRIVER_,
  CUTIDY_CUBLAS_,
  CUTIDY_CUFFT_,
  CUTIDY_CURAND_,
  CUTIDY_CUSPARSE_,
  CUTIDY_CUSOLVER_,
  CUTIDY_CUDNN_,
  CUTIDY_NCCL_,
  CUTIDY_NVRTC_,
  CUTIDY_NVJITLINK_,
  CUTIDY_CUPTI_,
  CUTIDY_NPP_,
  CUTIDY_NVJPEG_,
  CUTIDY_NVML_,
  CUTIDY_CUTENSOR_,
  CUTIDY_CUDSS_,
  CUTIDY_CUBLASMP_,
  CUTIDY_CUSTATEVEC_,
  CUTIDY_NVCOMP_,
  CUTIDY_OPTIX_,
  CUTIDY_NVENC_,
  CUTIDY_NVVM_,
  CUTIDY_NVFATBIN_,
  CUTIDY_NVPTXCOMPILER_,
  CUTIDY_CUTLASS_,
  CUTIDY_HIPRTC_,
  CUTIDY_HIPBLAS_,
  CUTIDY_HIPFFT_,
  CUTIDY_HIPRAND_,
  CUTIDY_HIPSPARSE_,
  CUTIDY_HIPSOLVER_,
  CUTIDY_ROCBLAS_,
  CUTIDY_ROCFFT_,
  CUTIDY_ROCRAND_,
  CUTIDY_ROCSPARSE_,
  CUTIDY_MIOPEN_
};

/* Statuses of the runtime. The driver uses the same numbers. */
enum {
  CUTIDY_INVALID_VALUE_ = 1,
  CUTIDY_OUT_OF_MEMORY_ = 2,
  CUTIDY_UNLOADING_ = 4,
  CUTIDY_INVALID_CONFIGURATION_ = 9,
  CUTIDY_OLD_DRIVER_ = 35,
  CUTIDY_NO_DEVICE_ = 100,
  CUTIDY_INVALID_DEVICE_ = 101,
  CUTIDY_NO_KERNEL_IMAGE_ = 209,
  CUTIDY_PTX_TOO_NEW_ = 222,
  CUTIDY_NOT_READY_ = 600,
  CUTIDY_OUT_OF_RESOURCES_ = 701,
  CUTIDY_PEER_ALREADY_ENABLED_ = 704
};

/* What is known of the check that found a failure. */
enum {
  CUTIDY_FATAL_ = 1,
  CUTIDY_LAUNCH_ = 2,
  CUTIDY_WAITED_ = 4,
  CUTIDY_THROWS_ = 8,
  CUTIDY_KEEPS_ = 16
};

CUTIDY_FUNCTION_ int cutidy_is_cuda_(int library) {
  return library == CUTIDY_RUNTIME_ || library == CUTIDY_DRIVER_;
}

/* Whether a status other than zero is a failure. */
CUTIDY_FUNCTION_ int cutidy_is_failure_(int library, int status,
                                        const char *call) {
  const int nccl_in_progress = 7, need_more_input = 17, parsed_only = 10;
  if (library == CUTIDY_NVENC_)
    return status != need_more_input;
  if (library == CUTIDY_NVPTXCOMPILER_)
    return status != parsed_only;
  /* These tell of a slow path, and answer a query for a workspace's size. */
  if (library == CUTIDY_ROCBLAS_)
    return status != 7 && status != 9 && status != 10;
  if (library == CUTIDY_NPP_)
    return status < 0;
  if (library == CUTIDY_NCCL_)
    return status != nccl_in_progress;
  /* "Not ready" answers a query, but leaves an elapsed time unwritten. */
  return !cutidy_is_cuda_(library) || status != CUTIDY_NOT_READY_ ||
         strstr(call, "EventElapsedTime") != NULL;
}

/* The statuses after which, by the toolkit's header, the process has to be
 * started again. Most are the faults of a running kernel. */
CUTIDY_FUNCTION_ int cutidy_is_sticky_(int status) {
  return status == 226 || status == 700 || status == 702 || status == 710 ||
         (status >= 714 && status <= 719) || status == 721 || status == 810 ||
         status == 911;
}

/* `statuses` is a list of "NUMBER NAME;" or "NUMBER NAME description;". The
 * runtime and a loaded driver are asked instead. */
struct cutidy_library_ {
  const char *name;
  const char *prefix;
  const char *statuses;
};

CUTIDY_FUNCTION_ const struct cutidy_library_ *cutidy_library_of_(int library) {
  /* clang-format off */
  static const struct cutidy_library_ libraries[] = {
    {"GPU library", "", ""},
    {CUTIDY_VENDOR_ " runtime", "", ""},
    {"CUDA driver", "CUDA_ERROR_",
     "1 INVALID_VALUE;2 OUT_OF_MEMORY;3 NOT_INITIALIZED;4 DEINITIALIZED;"
     "34 STUB_LIBRARY;100 NO_DEVICE;101 INVALID_DEVICE;200 INVALID_IMAGE;"
     "201 INVALID_CONTEXT;209 NO_BINARY_FOR_GPU;218 INVALID_PTX;"
     "400 INVALID_HANDLE;500 NOT_FOUND;700 ILLEGAL_ADDRESS;"
     "701 LAUNCH_OUT_OF_RESOURCES;719 LAUNCH_FAILED;801 NOT_SUPPORTED;"
     "803 SYSTEM_DRIVER_MISMATCH;999 UNKNOWN;"},
    {"cuBLAS", "CUBLAS_STATUS_",
     "1 NOT_INITIALIZED the handle is not set up, or CUDA could not start;"
     "3 ALLOC_FAILED out of memory;"
     "7 INVALID_VALUE an argument, such as a size or a leading dimension, is out of range;"
     "8 ARCH_MISMATCH the device lacks a feature that this needs;"
     "11 MAPPING_ERROR device memory could not be reached;"
     "13 EXECUTION_FAILED a kernel could not run;14 INTERNAL_ERROR;"
     "15 NOT_SUPPORTED this combination of arguments is not supported;"
     "16 LICENSE_ERROR;"},
    {"cuFFT", "CUFFT_",
     "1 INVALID_PLAN the plan was never made, or is destroyed;"
     "2 ALLOC_FAILED out of memory;3 INVALID_TYPE no such type of transform;"
     "4 INVALID_VALUE a pointer or another argument is invalid;"
     "5 INTERNAL_ERROR;6 EXEC_FAILED a kernel could not run;"
     "7 SETUP_FAILED the library could not start;"
     "8 INVALID_SIZE the size of the transform is out of range;"
     "9 UNALIGNED_DATA;10 INCOMPLETE_PARAMETER_LIST;"
     "11 INVALID_DEVICE the plan is for another device;12 PARSE_ERROR;"
     "13 NO_WORKSPACE the plan has no work area;14 NOT_IMPLEMENTED;"
     "15 LICENSE_ERROR;16 NOT_SUPPORTED;17 MISSING_DEPENDENCY;"
     "18 NVRTC_FAILURE;19 NVJITLINK_FAILURE;20 NVSHMEM_FAILURE;"},
    {"cuRAND", "CURAND_STATUS_",
     "100 VERSION_MISMATCH the header and the library are of different releases;"
     "101 NOT_INITIALIZED the generator was never created;"
     "102 ALLOCATION_FAILED out of memory;"
     "103 TYPE_ERROR this kind of generator cannot do that;104 OUT_OF_RANGE;"
     "105 LENGTH_NOT_MULTIPLE the count must be a multiple of the dimensions, and even for normals;"
     "106 DOUBLE_PRECISION_REQUIRED;201 LAUNCH_FAILURE;"
     "202 PREEXISTING_FAILURE an earlier CUDA error was pending;"
     "203 INITIALIZATION_FAILED;204 ARCH_MISMATCH;999 INTERNAL_ERROR;"},
    {"cuSPARSE", "CUSPARSE_STATUS_",
     "1 NOT_INITIALIZED;2 ALLOC_FAILED out of memory;3 INVALID_VALUE;"
     "4 ARCH_MISMATCH;5 MAPPING_ERROR;6 EXECUTION_FAILED;7 INTERNAL_ERROR;"
     "8 MATRIX_TYPE_NOT_SUPPORTED;9 ZERO_PIVOT;10 NOT_SUPPORTED;"
     "11 INSUFFICIENT_RESOURCES;"},
    {"cuSOLVER", "CUSOLVER_STATUS_",
     "1 NOT_INITIALIZED;2 ALLOC_FAILED out of memory;3 INVALID_VALUE;"
     "4 ARCH_MISMATCH;5 MAPPING_ERROR;6 EXECUTION_FAILED;7 INTERNAL_ERROR;"
     "8 MATRIX_TYPE_NOT_SUPPORTED;9 NOT_SUPPORTED;10 ZERO_PIVOT;"
     "11 INVALID_LICENSE;12 IRS_PARAMS_NOT_INITIALIZED;13 IRS_PARAMS_INVALID;"
     "14 IRS_PARAMS_INVALID_PREC;15 IRS_PARAMS_INVALID_REFINE;"
     "16 IRS_PARAMS_INVALID_MAXITER;20 IRS_INTERNAL_ERROR;"
     "21 IRS_NOT_SUPPORTED;22 IRS_OUT_OF_RANGE;"
     "23 IRS_NRHS_NOT_SUPPORTED_FOR_REFINE_GMRES;25 IRS_INFOS_NOT_INITIALIZED;"
     "26 IRS_INFOS_NOT_DESTROYED;30 IRS_MATRIX_SINGULAR;31 INVALID_WORKSPACE;"},
    {"cuDNN", "CUDNN_STATUS_",
     "1 NOT_INITIALIZED;2 ALLOC_FAILED out of memory;3 BAD_PARAM;"
     "4 INTERNAL_ERROR;5 INVALID_VALUE;6 ARCH_MISMATCH;7 MAPPING_ERROR;"
     "8 EXECUTION_FAILED;9 NOT_SUPPORTED;10 LICENSE_ERROR;"
     "11 RUNTIME_PREREQUISITE_MISSING;12 RUNTIME_IN_PROGRESS;"
     "13 RUNTIME_FP_OVERFLOW;14 VERSION_MISMATCH;1001 NOT_INITIALIZED;"
     "1002 SUBLIBRARY_VERSION_MISMATCH;1003 SERIALIZATION_VERSION_MISMATCH;"
     "1004 DEPRECATED;1005 LICENSE_ERROR;1006 RUNTIME_IN_PROGRESS;"
     "1007 RUNTIME_FP_OVERFLOW;1008 SUBLIBRARY_LOADING_FAILED;2000 BAD_PARAM;"
     "2002 BAD_PARAM_NULL_POINTER;2003 BAD_PARAM_MISALIGNED_POINTER;"
     "2004 BAD_PARAM_NOT_FINALIZED;2005 BAD_PARAM_OUT_OF_BOUND;"
     "2006 BAD_PARAM_SIZE_INSUFFICIENT;2007 BAD_PARAM_STREAM_MISMATCH;"
     "2008 BAD_PARAM_SHAPE_MISMATCH;2009 BAD_PARAM_DUPLICATED_ENTRIES;"
     "2010 BAD_PARAM_ATTRIBUTE_TYPE;2011 BAD_PARAM_CUDA_GRAPH_MISMATCH;"
     "2012 BAD_PARAM_DESCRIPTOR_TYPE;3000 NOT_SUPPORTED;"
     "3001 NOT_SUPPORTED_GRAPH_PATTERN;3002 NOT_SUPPORTED_SHAPE;"
     "3003 NOT_SUPPORTED_DATA_TYPE;3004 NOT_SUPPORTED_LAYOUT;"
     "3005 NOT_SUPPORTED_INCOMPATIBLE_CUDA_DRIVER;"
     "3006 NOT_SUPPORTED_INCOMPATIBLE_CUDART;3007 NOT_SUPPORTED_ARCH_MISMATCH;"
     "3008 NOT_SUPPORTED_RUNTIME_PREREQUISITE_MISSING;"
     "3009 NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE;"
     "3010 NOT_SUPPORTED_SHARED_MEMORY_INSUFFICIENT;"
     "3011 NOT_SUPPORTED_PADDING;3012 NOT_SUPPORTED_BAD_LAUNCH_PARAM;"
     "3013 NOT_SUPPORTED_CUDA_GRAPH_NATIVE_API;"
     "3014 NOT_SUPPORTED_INVALID_DYNAMIC_SHAPE;4000 INTERNAL_ERROR;"
     "4001 INTERNAL_ERROR_COMPILATION_FAILED;"
     "4002 INTERNAL_ERROR_UNEXPECTED_VALUE;"
     "4003 INTERNAL_ERROR_HOST_ALLOCATION_FAILED;"
     "4004 INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED out of memory;"
     "4005 INTERNAL_ERROR_BAD_LAUNCH_PARAM;"
     "4006 INTERNAL_ERROR_TEXTURE_CREATION_FAILED;5000 EXECUTION_FAILED;"
     "5001 EXECUTION_FAILED_CUDA_DRIVER;5002 EXECUTION_FAILED_CUBLAS;"
     "5003 EXECUTION_FAILED_CUDART;5004 EXECUTION_FAILED_CURAND;"},
    {"NCCL", "nccl",
     "1 UnhandledCudaError a CUDA call failed (NCCL_DEBUG=WARN says which);"
     "2 SystemError a system or network call failed (NCCL_DEBUG=WARN says which);"
     "3 InternalError a fault in the library;"
     "4 InvalidArgument an argument is out of range (NCCL_DEBUG=WARN says which);"
     "5 InvalidUsage calls were combined wrongly (NCCL_DEBUG=WARN says how);"
     "6 RemoteError another rank exited, or the network failed;"},
    {"NVRTC", "NVRTC_ERROR_",
     "1 OUT_OF_MEMORY out of host memory;2 PROGRAM_CREATION_FAILURE;"
     "3 INVALID_INPUT;4 INVALID_PROGRAM;5 INVALID_OPTION;"
     "6 COMPILATION the source does not compile (nvrtcGetProgramLog says why);"
     "7 BUILTIN_OPERATION_FAILURE;8 NO_NAME_EXPRESSIONS_AFTER_COMPILATION;"
     "9 NO_LOWERED_NAMES_BEFORE_COMPILATION;10 NAME_EXPRESSION_NOT_VALID;"
     "11 INTERNAL_ERROR;12 TIME_FILE_WRITE_FAILED;13 NO_PCH_CREATE_ATTEMPTED;"
     "14 PCH_CREATE_HEAP_EXHAUSTED;15 PCH_CREATE;16 CANCELLED;"
     "17 TIME_TRACE_FILE_WRITE_FAILED;"},
    {"nvJitLink", "NVJITLINK_ERROR_",
     "1 UNRECOGNIZED_OPTION;2 MISSING_ARCH;3 INVALID_INPUT;4 PTX_COMPILE;"
     "5 NVVM_COMPILE;6 INTERNAL;7 THREADPOOL;8 UNRECOGNIZED_INPUT;9 FINALIZE;"
     "10 NULL_INPUT;11 INCOMPATIBLE_OPTIONS;12 INCORRECT_INPUT_TYPE;"
     "13 ARCH_MISMATCH;14 OUTDATED_LIBRARY;15 MISSING_FATBIN;"
     "16 UNRECOGNIZED_ARCH;17 UNSUPPORTED_ARCH;18 LTO_NOT_ENABLED;"},
    {"CUPTI", "CUPTI_ERROR_",
     "1 INVALID_PARAMETER;2 INVALID_DEVICE;3 INVALID_CONTEXT;"
     "4 INVALID_EVENT_DOMAIN_ID;5 INVALID_EVENT_ID;6 INVALID_EVENT_NAME;"
     "7 INVALID_OPERATION;8 OUT_OF_MEMORY;9 HARDWARE;"
     "10 PARAMETER_SIZE_NOT_SUFFICIENT;11 API_NOT_IMPLEMENTED;"
     "12 MAX_LIMIT_REACHED;13 NOT_READY;14 NOT_COMPATIBLE;15 NOT_INITIALIZED;"
     "16 INVALID_METRIC_ID;17 INVALID_METRIC_NAME;18 QUEUE_EMPTY;"
     "19 INVALID_HANDLE;20 INVALID_STREAM;21 INVALID_KIND;"
     "22 INVALID_EVENT_VALUE;23 DISABLED;24 INVALID_MODULE;"
     "25 INVALID_METRIC_VALUE;26 HARDWARE_BUSY;27 NOT_SUPPORTED;"
     "28 UM_PROFILING_NOT_SUPPORTED;29 UM_PROFILING_NOT_SUPPORTED_ON_DEVICE;"
     "30 UM_PROFILING_NOT_SUPPORTED_ON_NON_P2P_DEVICES;"
     "31 UM_PROFILING_NOT_SUPPORTED_WITH_MPS;32 CDP_TRACING_NOT_SUPPORTED;"
     "33 VIRTUALIZED_DEVICE_NOT_SUPPORTED;34 CUDA_COMPILER_NOT_COMPATIBLE;"
     "35 INSUFFICIENT_PRIVILEGES;36 OLD_PROFILER_API_INITIALIZED;"
     "37 OPENACC_UNDEFINED_ROUTINE;38 LEGACY_PROFILER_NOT_SUPPORTED;"
     "39 MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;"
     "40 VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES;"
     "41 CONFIDENTIAL_COMPUTING_NOT_SUPPORTED;42 CMP_DEVICE_NOT_SUPPORTED;"
     "43 MIG_DEVICE_NOT_SUPPORTED;44 SLI_DEVICE_NOT_SUPPORTED;"
     "45 WSL_DEVICE_NOT_SUPPORTED;46 INVALID_CHIP_NAME;999 UNKNOWN;"},
    {"NPP", "NPP_",
     "-2 ERROR;-3 NOT_IMPLEMENTED_ERROR;-4 NO_MEMORY_ERROR;"
     "-5 BAD_ARGUMENT_ERROR;-6 SIZE_ERROR;-7 RANGE_ERROR;-8 NULL_POINTER_ERROR;"
     "-9 MEMORY_ALLOCATION_ERR out of memory;-10 DIVIDE_BY_ZERO_ERROR;"
     "-11 OUT_OFF_RANGE_ERROR;-12 DATA_TYPE_ERROR;-13 SCALE_RANGE_ERROR;"
     "-14 STEP_ERROR;-15 FFT_ORDER_ERROR;-16 FFT_FLAG_ERROR;"
     "-17 CONTEXT_MATCH_ERROR;-18 THRESHOLD_ERROR;"
     "-19 THRESHOLD_NEGATIVE_LEVEL_ERROR;-20 MOMENT_00_ZERO_ERROR;"
     "-21 MIRROR_FLIP_ERROR;-22 INTERPOLATION_ERROR;-23 RESIZE_FACTOR_ERROR;"
     "-33 MASK_SIZE_ERROR;-34 ANCHOR_ERROR;-37 STRIDE_ERROR;-47 CHANNEL_ERROR;"
     "-51 DIVISOR_ERROR;-52 COI_ERROR;-53 NUMBER_OF_CHANNELS_ERROR;"
     "-56 COEFFICIENT_ERROR;-57 RECTANGLE_ERROR;-58 QUADRANGLE_ERROR;"
     "-59 ZERO_MASK_VALUE_ERROR;-60 CHANNEL_ORDER_ERROR;"
     "-61 CORRUPTED_DATA_ERROR;-106 LUT_NUMBER_OF_LEVELS_ERROR;"
     "-107 HISTOGRAM_NUMBER_OF_LEVELS_ERROR;-108 NOT_EVEN_STEP_ERROR;"
     "-109 OVERFLOW_ERROR;-201 RESIZE_NO_OPERATION_ERROR;"
     "-210 QUALITY_INDEX_ERROR;-213 ROUND_MODE_NOT_SUPPORTED_ERROR;"
     "-215 STREAM_CTX_ERROR;-1000 CUDA_KERNEL_EXECUTION_ERROR;"
     "-1002 ALIGNMENT_ERROR;-1003 MEMCPY_ERROR;-1004 MEMSET_ERROR;"
     "-1005 MEMFREE_ERROR;-1006 HAAR_CLASSIFIER_PIXEL_MATCH_ERROR;"
     "-1020 WRONG_INTERSECTION_ROI_ERROR;-1024 TEXTURE_BIND_ERROR;"
     "-1027 NOT_SUFFICIENT_COMPUTE_CAPABILITY;"
     "-1028 ZC_MODE_NOT_SUPPORTED_ERROR;-1030 LUT_PALETTE_BITSIZE_ERROR;"
     "-1031 INVALID_DEVICE_POINTER_ERROR;-1032 INVALID_HOST_POINTER_ERROR;"
     "-9998 LIBRARY_VERSION_MISMATCH_ERROR;-9999 NOT_SUPPORTED_MODE_ERROR;"},
    {"nvJPEG", "NVJPEG_STATUS_",
     "1 NOT_INITIALIZED;2 INVALID_PARAMETER;3 BAD_JPEG;4 JPEG_NOT_SUPPORTED;"
     "5 ALLOCATOR_FAILURE out of memory;6 EXECUTION_FAILED;7 ARCH_MISMATCH;"
     "8 INTERNAL_ERROR;9 IMPLEMENTATION_NOT_SUPPORTED;10 INCOMPLETE_BITSTREAM;"},
    {"NVML", "NVML_ERROR_",
     "1 UNINITIALIZED;2 INVALID_ARGUMENT;3 NOT_SUPPORTED;4 NO_PERMISSION;"
     "5 ALREADY_INITIALIZED;6 NOT_FOUND;7 INSUFFICIENT_SIZE;"
     "8 INSUFFICIENT_POWER;9 DRIVER_NOT_LOADED;10 TIMEOUT;11 IRQ_ISSUE;"
     "12 LIBRARY_NOT_FOUND;13 FUNCTION_NOT_FOUND;14 CORRUPTED_INFOROM;"
     "15 GPU_IS_LOST;16 RESET_REQUIRED;17 OPERATING_SYSTEM;"
     "18 LIB_RM_VERSION_MISMATCH;19 IN_USE;20 MEMORY;21 NO_DATA;"
     "22 VGPU_ECC_NOT_SUPPORTED;23 INSUFFICIENT_RESOURCES;"
     "24 FREQ_NOT_SUPPORTED;25 ARGUMENT_VERSION_MISMATCH;27 NOT_READY;"
     "28 GPU_NOT_FOUND;29 INVALID_STATE;30 RESET_TYPE_NOT_SUPPORTED;"
     "999 UNKNOWN;"},
    {"cuTENSOR", "CUTENSOR_STATUS_",
     "1 NOT_INITIALIZED;3 ALLOC_FAILED;7 INVALID_VALUE;8 ARCH_MISMATCH;"
     "11 MAPPING_ERROR;13 EXECUTION_FAILED;14 INTERNAL_ERROR;"
     "15 NOT_SUPPORTED;16 LICENSE_ERROR;17 CUBLAS_ERROR;18 CUDA_ERROR;"
     "19 INSUFFICIENT_WORKSPACE;20 INSUFFICIENT_DRIVER;21 IO_ERROR;"},
    {"cuDSS", "CUDSS_STATUS_",
     "1 NOT_INITIALIZED;2 ALLOC_FAILED;3 INVALID_VALUE;4 NOT_SUPPORTED;"
     "5 EXECUTION_FAILED;6 INTERNAL_ERROR;"},
    {"cuBLASMp", "CUBLASMP_STATUS_",
     "1 NOT_INITIALIZED;2 ALLOCATION_FAILED;3 INVALID_VALUE;"
     "4 ARCHITECTURE_MISMATCH;5 EXECUTION_FAILED;6 INTERNAL_ERROR;"
     "7 NOT_SUPPORTED;"},
    {"cuStateVec", "CUSTATEVEC_STATUS_",
     "1 NOT_INITIALIZED;2 ALLOC_FAILED;3 INVALID_VALUE;4 ARCH_MISMATCH;"
     "5 EXECUTION_FAILED;6 INTERNAL_ERROR;7 NOT_SUPPORTED;"
     "8 INSUFFICIENT_WORKSPACE;9 SAMPLER_NOT_PREPROCESSED;"
     "10 NO_DEVICE_ALLOCATOR;11 DEVICE_ALLOCATOR_ERROR;12 COMMUNICATOR_ERROR;"
     "13 LOADING_LIBRARY_FAILED;14 INVALID_CONFIGURATION;"
     "15 ALREADY_INITIALIZED;16 INVALID_WIRE;17 SYSTEM_ERROR;18 CUDA_ERROR;"
     "19 NUMERICAL_ERROR;"},
    {"nvCOMP", "nvcompError",
     "10 InvalidValue invalid value;11 NotSupported not supported;"
     "12 CannotDecompress cannot decompress;13 BadChecksum bad checksum;"
     "14 CannotVerifyChecksums cannot verify checksums;"
     "15 OutputBufferTooSmall output buffer too small;"
     "16 WrongHeaderLength wrong header length;17 Alignment alignment;"
     "18 ChunkSizeTooLarge chunk size too large;"
     "19 CannotCompress cannot compress;"
     "20 WrongInputLength wrong input length;"
     "21 BatchSizeTooLarge batch size too large;1000 CudaError cuda error;"
     "10000 Internal internal;"},
    {"OptiX", "OPTIX_ERROR_",
     "7001 INVALID_VALUE;7002 HOST_OUT_OF_MEMORY;7003 INVALID_OPERATION;"
     "7004 FILE_IO_ERROR;7005 INVALID_FILE_FORMAT;"
     "7010 DISK_CACHE_INVALID_PATH;7011 DISK_CACHE_PERMISSION_ERROR;"
     "7012 DISK_CACHE_DATABASE_ERROR;7013 DISK_CACHE_INVALID_DATA;"
     "7050 LAUNCH_FAILURE;7051 INVALID_DEVICE_CONTEXT;"
     "7052 CUDA_NOT_INITIALIZED;7053 VALIDATION_FAILURE;7200 INVALID_INPUT;"
     "7201 INVALID_LAUNCH_PARAMETER;7202 INVALID_PAYLOAD_ACCESS;"
     "7203 INVALID_ATTRIBUTE_ACCESS;7204 INVALID_FUNCTION_USE;"
     "7205 INVALID_FUNCTION_ARGUMENTS;7250 PIPELINE_OUT_OF_CONSTANT_MEMORY;"
     "7251 PIPELINE_LINK_ERROR;7270 ILLEGAL_DURING_TASK_EXECUTE;"
     "7290 CREATION_CANCELED;7299 INTERNAL_COMPILER_ERROR;"
     "7300 DENOISER_MODEL_NOT_SET;7301 DENOISER_NOT_INITIALIZED;"
     "7400 NOT_COMPATIBLE;7500 PAYLOAD_TYPE_MISMATCH;"
     "7501 PAYLOAD_TYPE_RESOLUTION_FAILED;7502 PAYLOAD_TYPE_ID_INVALID;"
     "7800 NOT_SUPPORTED;7801 UNSUPPORTED_ABI_VERSION;"
     "7802 FUNCTION_TABLE_SIZE_MISMATCH;7803 INVALID_ENTRY_FUNCTION_OPTIONS;"
     "7804 LIBRARY_NOT_FOUND;7805 ENTRY_SYMBOL_NOT_FOUND;"
     "7806 LIBRARY_UNLOAD_FAILURE;7807 DEVICE_OUT_OF_MEMORY;"
     "7808 INVALID_POINTER;7809 SYMBOL_NOT_FOUND;7900 CUDA_ERROR;"
     "7990 INTERNAL_ERROR;7999 UNKNOWN;"},
    {"NVENC", "NV_ENC_ERR_",
     "1 NO_ENCODE_DEVICE;2 UNSUPPORTED_DEVICE;3 INVALID_ENCODERDEVICE;"
     "4 INVALID_DEVICE;5 DEVICE_NOT_EXIST;6 INVALID_PTR;7 INVALID_EVENT;"
     "8 INVALID_PARAM;9 INVALID_CALL;10 OUT_OF_MEMORY;"
     "11 ENCODER_NOT_INITIALIZED;12 UNSUPPORTED_PARAM;13 LOCK_BUSY;"
     "14 NOT_ENOUGH_BUFFER;15 INVALID_VERSION;16 MAP_FAILED;18 ENCODER_BUSY;"
     "19 EVENT_NOT_REGISTERD;20 GENERIC;21 INCOMPATIBLE_CLIENT_KEY;"
     "22 UNIMPLEMENTED;23 RESOURCE_REGISTER_FAILED;"
     "24 RESOURCE_NOT_REGISTERED;25 RESOURCE_NOT_MAPPED;26 NEED_MORE_OUTPUT;"},
    {"NVVM", "NVVM_ERROR_",
     "1 OUT_OF_MEMORY;2 PROGRAM_CREATION_FAILURE;3 IR_VERSION_MISMATCH;"
     "4 INVALID_INPUT;5 INVALID_PROGRAM;6 INVALID_IR;7 INVALID_OPTION;"
     "8 NO_MODULE_IN_PROGRAM;9 COMPILATION;10 CANCELLED;"},
    {"nvFatbin", "NVFATBIN_ERROR_",
     "1 INTERNAL;2 ELF_ARCH_MISMATCH;3 ELF_SIZE_MISMATCH;"
     "4 MISSING_PTX_VERSION;5 NULL_POINTER;6 COMPRESSION_FAILED;"
     "7 COMPRESSED_SIZE_EXCEEDED;8 UNRECOGNIZED_OPTION;9 INVALID_ARCH;"
     "10 INVALID_NVVM;11 EMPTY_INPUT;12 MISSING_PTX_ARCH;"
     "13 PTX_ARCH_MISMATCH;14 MISSING_FATBIN;15 INVALID_INDEX;"
     "16 IDENTIFIER_REUSE;17 INTERNAL_PTX_OPTION;"},
    {"nvPTXCompiler", "NVPTXCOMPILE_ERROR_",
     "1 INVALID_COMPILER_HANDLE;2 INVALID_INPUT;3 COMPILATION_FAILURE;"
     "4 INTERNAL;5 OUT_OF_MEMORY;6 COMPILER_INVOCATION_INCOMPLETE;"
     "7 UNSUPPORTED_PTX_VERSION;8 UNSUPPORTED_DEVSIDE_SYNC;9 CANCELLED;"},
    {"CUTLASS", "kError",
     "1 MisalignedOperand misaligned operand;"
     "2 InvalidDataType invalid data type;3 InvalidLayout invalid layout;"
     "4 InvalidProblem invalid problem;5 NotSupported not supported;"
     "6 WorkspaceNull workspace null;7 Internal internal;"
     "8 ArchMismatch arch mismatch;9 InsufficientDriver insufficient driver;"
     "10 MemoryAllocation memory allocation;"},
    {"hipRTC", "HIPRTC_ERROR_",
     "1 OUT_OF_MEMORY;2 PROGRAM_CREATION_FAILURE;3 INVALID_INPUT;"
     "4 INVALID_PROGRAM;5 INVALID_OPTION;6 COMPILATION;"
     "7 BUILTIN_OPERATION_FAILURE;8 NO_NAME_EXPRESSIONS_AFTER_COMPILATION;"
     "9 NO_LOWERED_NAMES_BEFORE_COMPILATION;10 NAME_EXPRESSION_NOT_VALID;"
     "11 INTERNAL_ERROR;100 LINKING;"},
    {"hipBLAS", "HIPBLAS_STATUS_",
     "1 NOT_INITIALIZED;2 ALLOC_FAILED;3 INVALID_VALUE;4 MAPPING_ERROR;"
     "5 EXECUTION_FAILED;6 INTERNAL_ERROR;7 NOT_SUPPORTED;8 ARCH_MISMATCH;"
     "9 HANDLE_IS_NULLPTR;10 INVALID_ENUM;11 UNKNOWN;"},
    {"hipFFT", "HIPFFT_",
     "1 INVALID_PLAN;2 ALLOC_FAILED;3 INVALID_TYPE;4 INVALID_VALUE;"
     "5 INTERNAL_ERROR;6 EXEC_FAILED;7 SETUP_FAILED;8 INVALID_SIZE;"
     "9 UNALIGNED_DATA;10 INCOMPLETE_PARAMETER_LIST;11 INVALID_DEVICE;"
     "12 PARSE_ERROR;13 NO_WORKSPACE;14 NOT_IMPLEMENTED;16 NOT_SUPPORTED;"},
    {"hipRAND", "HIPRAND_STATUS_",
     "100 VERSION_MISMATCH;101 NOT_INITIALIZED;102 ALLOCATION_FAILED;"
     "103 TYPE_ERROR;104 OUT_OF_RANGE;105 LENGTH_NOT_MULTIPLE;"
     "106 DOUBLE_PRECISION_REQUIRED;201 LAUNCH_FAILURE;202 PREEXISTING_FAILURE;"
     "203 INITIALIZATION_FAILED;204 ARCH_MISMATCH;999 INTERNAL_ERROR;"
     "1000 NOT_IMPLEMENTED;"},
    {"hipSPARSE", "HIPSPARSE_STATUS_",
     "1 NOT_INITIALIZED;2 ALLOC_FAILED;3 INVALID_VALUE;4 ARCH_MISMATCH;"
     "5 MAPPING_ERROR;6 EXECUTION_FAILED;7 INTERNAL_ERROR;"
     "8 MATRIX_TYPE_NOT_SUPPORTED;9 ZERO_PIVOT;10 NOT_SUPPORTED;"
     "11 INSUFFICIENT_RESOURCES;"},
    {"hipSOLVER", "HIPSOLVER_STATUS_",
     "1 NOT_INITIALIZED;2 ALLOC_FAILED;3 INVALID_VALUE;4 MAPPING_ERROR;"
     "5 EXECUTION_FAILED;6 INTERNAL_ERROR;7 NOT_SUPPORTED;8 ARCH_MISMATCH;"
     "9 HANDLE_IS_NULLPTR;10 INVALID_ENUM;11 UNKNOWN;12 ZERO_PIVOT;"
     "13 MATRIX_TYPE_NOT_SUPPORTED;"},
    {"rocBLAS", "rocblas_status_",
     "1 invalid_handle;2 not_implemented;3 invalid_pointer;4 invalid_size;"
     "5 memory_error;6 internal_error;8 size_query_mismatch;11 invalid_value;"
     "12 continue;13 check_numerics_fail;14 excluded_from_build;"
     "15 arch_mismatch;"},
    {"rocFFT", "rocfft_status_",
     "1 failure;2 invalid_arg_value;3 invalid_dimensions;4 invalid_array_type;"
     "5 invalid_strides;6 invalid_distance;7 invalid_offset;"
     "8 invalid_work_buffer;"},
    {"rocRAND", "ROCRAND_STATUS_",
     "100 VERSION_MISMATCH;101 NOT_CREATED;102 ALLOCATION_FAILED;"
     "103 TYPE_ERROR;104 OUT_OF_RANGE;105 LENGTH_NOT_MULTIPLE;"
     "106 DOUBLE_PRECISION_REQUIRED;107 LAUNCH_FAILURE;108 INTERNAL_ERROR;"},
    {"rocSPARSE", "rocsparse_status_",
     "1 invalid_handle;2 not_implemented;3 invalid_pointer;4 invalid_size;"
     "5 memory_error;6 internal_error;7 invalid_value;8 arch_mismatch;"
     "9 zero_pivot;10 not_initialized;11 type_mismatch;"
     "12 requires_sorted_storage;"},
    {"MIOpen", "miopenStatus",
     "1 NotInitialized not initialized;2 InvalidValue invalid value;"
     "3 BadParm bad parameter;4 AllocFailed out of memory;"
     "5 InternalError internal error;6 NotImplemented not implemented;"
     "7 UnknownError unknown error;"}};
  /* clang-format on */
  return &libraries[library];
}

/* Describes a status by its name: "NOT_SUPPORTED" is "not supported". */
CUTIDY_FUNCTION_ void cutidy_spell_out_(cutidy_failure *failure,
                                        const char *name) {
  char *letter = failure->description;
  snprintf(letter, sizeof failure->description, "%s", name);
  for (; *letter; ++letter) {
    if (*letter == '_')
      *letter = ' ';
    else if (*letter >= 'A' && *letter <= 'Z')
      *letter = (char)(*letter - 'A' + 'a');
  }
}

CUTIDY_FUNCTION_ void cutidy_name_from_table_(cutidy_failure *failure,
                                              int library) {
  const struct cutidy_library_ *table = cutidy_library_of_(library);
  const char *entry = table->statuses;
  while (*entry && strtol(entry, NULL, 10) != failure->status)
    entry = strchr(entry, ';') + 1;
  if (!*entry)
    return;
  const char *name = strchr(entry, ' ') + 1;
  const char *rest = name + strcspn(name, " ;");
  snprintf(failure->name, sizeof failure->name, "%s%.*s", table->prefix,
           (int)(rest - name), name);
  if (*rest == ' ')
    snprintf(failure->description, sizeof failure->description, "%.*s",
             (int)strcspn(rest + 1, ";"), rest + 1);
  else
    cutidy_spell_out_(failure, failure->name + strlen(table->prefix));
}

CUTIDY_FUNCTION_ void cutidy_name_from_cuda_(cutidy_failure *failure,
                                             int library) {
  const unsigned status = (unsigned)failure->status;
  const char *name = NULL;
  const char *description = NULL;
  unsigned (*ask)(unsigned, const char **);
#ifdef CUTIDY_CALL_
  if (library == CUTIDY_RUNTIME_ && CUTIDY_LINKED_(GetErrorName) &&
      CUTIDY_LINKED_(GetErrorString)) {
    name = CUTIDY_CALL_(GetErrorName)((CUTIDY_ENUM_(Error))status);
    description = CUTIDY_CALL_(GetErrorString)((CUTIDY_ENUM_(Error))status);
  }
#else
  (void)library;
#endif
  if (!name && cutidy_find_in_driver_(&ask, "cuGetErrorName"))
    ask(status, &name);
  if (!description && cutidy_find_in_driver_(&ask, "cuGetErrorString"))
    ask(status, &description);
  if (name && description) {
    snprintf(failure->name, sizeof failure->name, "%s", name);
    snprintf(failure->description, sizeof failure->description, "%s",
             description);
  }
}

/* ---- Explaining a failure ------------------------------------------------ */

/* The driver is asked and not the runtime, which would start itself, and whose
 * last error a failed question would overwrite. */

CUTIDY_FUNCTION_ void cutidy_add_line_(cutidy_failure *failure,
                                       const char *label, const char *text) {
  const size_t used = strlen(failure->message);
  snprintf(failure->message + used, sizeof failure->message - used,
           "\n  %s: %.600s", label, text);
}

#if defined(CUTIDY_WEAK_) && !CUTIDY_HIP_
#define CUTIDY_HAS_LOG_ 1

/* A line of the driver's log: "[12:00:00.000][THREAD][CUDA][E] TEXT". */
struct cutidy_entry_ {
  const char *text;
  int millisecond;
};

/* Finds this thread's last two entries, the newer first. */
CUTIDY_FUNCTION_ void cutidy_last_entries_(char *log,
                                           struct cutidy_entry_ *last) {
  char *end;
  for (; (end = strchr(log, '\n')) != NULL; log = end + 1) {
    int minute = 0, second = 0, fraction = 0, start = 0;
    unsigned long thread = 0;
    *end = '\0';
    if (sscanf(log, "[%*d:%d:%d.%d][%lu][CUDA][E] %n", &minute, &second,
               &fraction, &thread, &start) < 4 ||
        start == 0 ||
        (CUTIDY_LINKED_(pthread_self) && thread != cutidy_pthread_self_()))
      continue;
    last[1] = last[0];
    last[0].text = log + start;
    last[0].millisecond = (minute * 60 + second) * 1000 + fraction;
  }
}

/* A checked function may tolerate failures of its own, and some failures log
 * nothing, so the last reason is used only if it fits the status. The driver
 * gives a reason and then "Returning STATUS from FUNCTION"; the runtime, when
 * it rejects an argument, only a reason. */
CUTIDY_FUNCTION_ const char *cutidy_reason_(const struct cutidy_entry_ *last,
                                            int status, int of_launch) {
  const char *reason = last[0].text;
  int returned = 0;
  if (status == CUTIDY_INVALID_CONFIGURATION_) /* the runtime's own word */
    status = CUTIDY_INVALID_VALUE_;
  if (sscanf(reason, "Returning %d", &returned) == 1) {
    reason = last[1].text;
    if (returned != status || !strncmp(reason, "Returning ", 10) ||
        last[0].millisecond - last[1].millisecond > 1 ||
        (of_launch && !strstr(last[0].text, "Launch")))
      return "";
  } else if (status != CUTIDY_INVALID_VALUE_ &&
             status != CUTIDY_INVALID_DEVICE_) {
    return "";
  }
  return strstr(reason, "device number") && status != CUTIDY_INVALID_DEVICE_
             ? ""
             : reason;
}

/* The log does not say which call an entry is of, so a check skips the entries
 * so far before it makes its call. To keep that cheap, the driver is asked to
 * tell each thread when it logs. Each shared library asks for itself, and takes
 * the request back before it is unloaded. */
struct cutidy_reader_ {
  int is_up_to_date;
  unsigned position;
  unsigned attempts; /* to find the driver */
};
struct cutidy_listener_ {
  long is_claimed;
  void *handle;
};

#define CUTIDY_PER_MODULE_ __attribute__((weak, visibility("hidden")))
#ifdef __cplusplus
extern "C" {
#endif
extern CUTIDY_PER_MODULE_ __thread struct cutidy_reader_ cutidy_reader_v1_;
CUTIDY_PER_MODULE_ __thread struct cutidy_reader_ cutidy_reader_v1_ = {0, 0, 0};
extern CUTIDY_PER_MODULE_ struct cutidy_listener_ cutidy_listener_v1_;
CUTIDY_PER_MODULE_ struct cutidy_listener_ cutidy_listener_v1_ = {0, NULL};
#ifdef __cplusplus
}
#endif

CUTIDY_FUNCTION_ void cutidy_on_log_(void *data, unsigned level, char *message,
                                     size_t length) {
  (void)data, (void)level, (void)message, (void)length;
  cutidy_reader_v1_.is_up_to_date = 0;
}

CUTIDY_FUNCTION_ void cutidy_stop_listening_(void) {
  unsigned (*unregister)(void *);
  if (cutidy_find_in_driver_(&unregister, "cuLogsUnregisterCallback"))
    unregister(cutidy_listener_v1_.handle);
}

CUTIDY_FUNCTION_ void cutidy_listen_(void) {
  unsigned (*subscribe)(void (*)(void *, unsigned, char *, size_t), void *,
                        void **);
  if (!CUTIDY_SWAP_(cutidy_listener_v1_.is_claimed, 1) &&
      cutidy_find_in_driver_(&subscribe, "cuLogsRegisterCallback") &&
      subscribe(cutidy_on_log_, NULL, &cutidy_listener_v1_.handle) == 0)
    (void)atexit(cutidy_stop_listening_);
}

/* Returns the entries that this thread has not read yet, for the caller to
 * free, or null if no driver with a log is loaded. */
CUTIDY_FUNCTION_ char *cutidy_read_log_(void) {
  /* The log is at most 25600 bytes. Given less room than it needs, driver 580
   * writes past the end of the buffer. */
  const size_t capacity = 65536;
  unsigned (*dump)(unsigned *, char *, size_t *, unsigned);
  size_t size = capacity - 1;
  if (!cutidy_find_in_driver_(&dump, "cuLogsDumpToMemory"))
    return NULL;
  cutidy_listen_();
  char *log = (char *)calloc(capacity, 1);
  if (log && dump(&cutidy_reader_v1_.position, log, &size, 0) != 0)
    *log = '\0';
  return log;
}

/* Such a call returns the failure of a launch that came before the check. */
CUTIDY_FUNCTION_ int cutidy_reads_last_error_(const char *call) {
  return strstr(call, "LastError") != NULL;
}

CUTIDY_COLD_ void cutidy_catch_up_(const char *call) {
  /* The first call usually loads the driver, but a machine may have none. */
  const unsigned most_attempts = 8;
  const int saved_errno = errno;
  if (cutidy_reads_last_error_(call))
    return;
  char *log = cutidy_read_log_();
  cutidy_reader_v1_.is_up_to_date =
      log != NULL || ++cutidy_reader_v1_.attempts >= most_attempts;
  free(log);
  errno = saved_errno;
}
#endif

CUTIDY_HOT_ void cutidy_skip_log_(const char *call) {
#ifdef CUTIDY_HAS_LOG_
  if (CUTIDY_RARELY_(!cutidy_reader_v1_.is_up_to_date))
    cutidy_catch_up_(call);
#else
  (void)call;
#endif
}

CUTIDY_FUNCTION_ void cutidy_add_driver_log_(cutidy_failure *failure,
                                             int flags) {
#ifdef CUTIDY_HAS_LOG_
  struct cutidy_entry_ last[2] = {{"", 0}, {"", 0}};
  const int has_news = !cutidy_reader_v1_.is_up_to_date;
  char *log = cutidy_read_log_();
  if (log && has_news) {
    cutidy_last_entries_(log, last);
    const char *reason = cutidy_reason_(
        last, failure->status,
        (flags & CUTIDY_LAUNCH_) || cutidy_reads_last_error_(failure->call));
    if (*reason)
      cutidy_add_line_(failure, "driver", reason);
  }
  free(log);
#else
  (void)failure, (void)flags;
#endif
}

CUTIDY_FUNCTION_ void cutidy_name_architecture_(char *hint, size_t size) {
  const unsigned capability_major = 75, capability_minor = 76;
  unsigned (*get_device)(int *);
  unsigned (*get_attribute)(int *, unsigned, int);
  int device = 0, major = 0, minor = 0;
  if (cutidy_find_in_driver_(&get_device, "cuCtxGetDevice") &&
      cutidy_find_in_driver_(&get_attribute, "cuDeviceGetAttribute") &&
      get_device(&device) == 0 &&
      get_attribute(&major, capability_major, device) == 0 &&
      get_attribute(&minor, capability_minor, device) == 0)
    snprintf(hint, size, "device %d is sm_%d%d; compile with -arch=sm_%d%d",
             device, major, minor, major, minor);
}

/* Returns -1 if the driver is not loaded. After a kernel's fault the status is
 * that fault, which shows a library's failure to be an echo of it. */
CUTIDY_FUNCTION_ int cutidy_ask_for_memory_(size_t *available, size_t *total) {
  unsigned (*get_memory)(size_t *, size_t *);
  return cutidy_find_in_driver_(&get_memory, "cuMemGetInfo_v2")
             ? (int)get_memory(available, total)
             : -1;
}

/** Whether every later call will fail too, so that only a new process can use
 *  the GPU again. It is no field because older copies of this header fill in
 *  failures too. Call it on the failing thread. */
CUTIDY_FUNCTION_ int cutidy_is_sticky(const cutidy_failure *failure) {
  size_t available = 0, total = 0;
  for (int library = CUTIDY_RUNTIME_; library <= CUTIDY_DRIVER_; ++library)
    if (!strcmp(failure->library, cutidy_library_of_(library)->name) &&
        cutidy_is_sticky_(failure->status))
      return 1;
  return cutidy_is_sticky_(cutidy_ask_for_memory_(&available, &total));
}

/* Adds the places of the latest launches, the last one first. */
CUTIDY_FUNCTION_ void cutidy_add_suspects_(cutidy_failure *failure) {
  struct cutidy_launches_ ring;
  if (!cutidy_lock_launches_(1000000000))
    return;
  memcpy(ring.passed_at, cutidy_launches_v1_.passed_at, sizeof ring.passed_at);
  memcpy(ring.places, cutidy_launches_v1_.places, sizeof ring.places);
  CUTIDY_RELEASE_(cutidy_launches_v1_.lock);
  for (;;) {
    char text[200];
    int latest = 0;
    for (int slot = 1; slot < CUTIDY_SUSPECTS_; ++slot)
      if (ring.passed_at[slot] > ring.passed_at[latest])
        latest = slot;
    if (!ring.passed_at[latest])
      return;
    ring.passed_at[latest] = 0;
    snprintf(text, sizeof text, "the launch checked at %s:%d in %s",
             ring.places[latest].file, ring.places[latest].line,
             ring.places[latest].function);
    cutidy_add_line_(failure, "suspect", text);
  }
}

CUTIDY_FUNCTION_ void cutidy_add_hint_(cutidy_failure *failure, int library,
                                       int flags) {
  const int status = cutidy_is_cuda_(library) ? failure->status : 0;
  size_t available = 0, total = 0;
  char hint[200] = "";
  const int context = cutidy_ask_for_memory_(&available, &total);
  if ((flags & CUTIDY_WAITED_) && cutidy_is_sticky_(status))
    strcpy(hint, "the kernel failed while it ran; compute-sanitizer shows "
                 "the line in it");
  else if (cutidy_is_sticky_(status) || cutidy_is_sticky_(context))
    strcpy(hint, "an earlier kernel failed while it ran, and every call fails "
                 "after that; run with CUTIDY_SYNC=1 to find its launch");
  else if (status == CUTIDY_UNLOADING_)
    strcpy(hint, "the program is exiting and CUDA has already shut down; "
                 "use CUTIDY_REPORT in clean-up code");
  else if (status == CUTIDY_INVALID_VALUE_ &&
           (strstr(failure->call, "cudaFree") ||
            strstr(failure->call, "cuMemFree")))
    strcpy(hint, "the pointer is already freed, or is not the start of an "
                 "allocation of this kind");
  else if (status == CUTIDY_OLD_DRIVER_ && context == -1)
    strcpy(hint, "no NVIDIA driver is loaded; see whether nvidia-smi works");
  else if (status == CUTIDY_NO_DEVICE_ && getenv("CUDA_VISIBLE_DEVICES"))
    snprintf(hint, sizeof hint, "CUDA_VISIBLE_DEVICES is '%.100s'",
             getenv("CUDA_VISIBLE_DEVICES"));
  else if (context == 0 && (status == CUTIDY_OUT_OF_MEMORY_ ||
                            !strcmp(failure->description, "out of memory")))
    snprintf(hint, sizeof hint, "the device has %lu MiB free of %lu MiB",
             (unsigned long)(available >> 20), (unsigned long)(total >> 20));
  else if (status == CUTIDY_OUT_OF_RESOURCES_)
    strcpy(hint, "the block needs more registers than the device has; use "
                 "fewer threads, or __launch_bounds__");
  else if (status == CUTIDY_NO_KERNEL_IMAGE_ || status == CUTIDY_PTX_TOO_NEW_)
    cutidy_name_architecture_(hint, sizeof hint);
  if (hint[0])
    cutidy_add_line_(failure, "hint", hint);
}

CUTIDY_FUNCTION_ void cutidy_add_launch_hint_(cutidy_failure *failure) {
  const int status = failure->status;
  /* The driver gives no reason for what the runtime of CUDA 12 rejects. */
  if ((status == CUTIDY_INVALID_VALUE_ ||
       status == CUTIDY_INVALID_CONFIGURATION_) &&
      !strstr(failure->message, "\n  driver: "))
    cutidy_add_line_(failure, "hint",
                     "look for an empty grid, a block of over 1024 threads, "
                     "or more shared memory than the kernel may have");
  else if (status == CUTIDY_OUT_OF_MEMORY_ ||
           status == CUTIDY_INVALID_DEVICE_ ||
           status == CUTIDY_PEER_ALREADY_ENABLED_)
    cutidy_add_line_(failure, "hint",
                     "an earlier call may have left this error; where a "
                     "failure is tolerated, cudaGetLastError() clears it");
}

CUTIDY_FUNCTION_ void cutidy_explain_(cutidy_failure *failure, int library,
                                      int flags) {
  char times[32] = "";
  strcpy(failure->name, "status");
  strcpy(failure->description, "no description is available");
  cutidy_name_from_table_(failure, library);
  if (cutidy_is_cuda_(library))
    cutidy_name_from_cuda_(failure, library);
  if (failure->count > 1)
    snprintf(times, sizeof times, " [%u times]", failure->count);
  snprintf(failure->message, sizeof failure->message,
           "%s:%d: %s error in %s: %s (%d): %s%s", failure->file, failure->line,
           failure->library, failure->function, failure->name, failure->status,
           failure->description, times);
  cutidy_add_line_(failure, "call", failure->call);
  if (cutidy_is_cuda_(library) && !cutidy_is_sticky_(failure->status))
    cutidy_add_driver_log_(failure, flags);
  cutidy_add_hint_(failure, library, flags);
  if (!(flags & CUTIDY_WAITED_) && cutidy_is_sticky(failure))
    cutidy_add_suspects_(failure);
  if (flags & CUTIDY_LAUNCH_)
    cutidy_add_launch_hint_(failure);
}

/* ---- Acting on a failure ------------------------------------------------- */

/* A failure that has been dealt with must not be blamed on the next launch.
 * Any other last error is still someone else's to find. */
CUTIDY_FUNCTION_ void cutidy_clear_(int status) {
#ifdef CUTIDY_CALL_
  if (CUTIDY_LINKED_(PeekAtLastError) &&
      (int)CUTIDY_CALL_(PeekAtLastError)() == status)
    (void)CUTIDY_CALL_(GetLastError)();
#else
  (void)status;
#endif
}

/* Counts a failure. Once the table is full, each new one is "the first". */
CUTIDY_FUNCTION_ unsigned cutidy_count_(struct cutidy_state_ *state,
                                        const cutidy_failure *failure) {
  unsigned key = (unsigned)failure->line * 65599u + (unsigned)failure->status;
  for (const char *letter = failure->file; *letter; ++letter)
    key = key * 65599u + (unsigned char)*letter;
  for (const char *letter = failure->call; *letter; ++letter)
    key = key * 65599u + (unsigned char)*letter;
  for (int slot = 0; slot < CUTIDY_COUNTERS_; ++slot) {
    if (state->counters[slot].count == 0 || state->counters[slot].key == key) {
      state->counters[slot].key = key;
      return ++state->counters[slot].count;
    }
  }
  return 1;
}

CUTIDY_FUNCTION_ int cutidy_is_power_of_ten_(unsigned number) {
  while (number >= 10 && number % 10 == 0)
    number /= 10;
  return number == 1;
}

/* The policy that CUTIDY_ON_ERROR names, 0 if none, or -1 for a wrong name. */
CUTIDY_FUNCTION_ int cutidy_policy_from_environment_(void) {
  const char *name = getenv("CUTIDY_ON_ERROR");
  if (!name || !*name)
    return 0;
  return !strcmp(name, "exit")    ? CUTIDY_EXIT
         : !strcmp(name, "abort") ? CUTIDY_ABORT
         : !strcmp(name, "throw") ? CUTIDY_THROW
         : !strcmp(name, "log")   ? CUTIDY_LOG
                                  : -1;
}

/* exit() may not run again, from an exit handler or from another thread. */
CUTIDY_FUNCTION_ void cutidy_exit_(void) {
  if (!CUTIDY_SWAP_(cutidy_state_v1_.exiting, 1))
    exit(EXIT_FAILURE);
  fflush(stdout);
  _Exit(EXIT_FAILURE);
}

CUTIDY_FUNCTION_ void cutidy_hand_over_(const cutidy_failure *failure,
                                        cutidy_handler handler, void *data) {
#if CUTIDY_EXCEPTIONS_
  try {
    handler(failure, data);
  } catch (...) {
    if (failure->fatal)
      throw;
    fprintf(stderr, "%s\n", failure->message);
  }
#else
  handler(failure, data);
#endif
}

/* Returns the status if it is a failure, and else 0. */
CUTIDY_COLD_ int cutidy_failed_(int status, int library, int flags,
                                const char *call, const char *file, int line,
                                const char *function) {
  const int saved_errno = errno;
  const int unloading = cutidy_is_cuda_(library) && status == CUTIDY_UNLOADING_;
  if (!cutidy_is_failure_(library, status, call))
    return 0;
  if (unloading && !(flags & CUTIDY_FATAL_))
    return status;
  if (library == CUTIDY_RUNTIME_ && !(flags & CUTIDY_KEEPS_))
    cutidy_clear_(status);

  cutidy_failure failure;
  failure.file = file;
  failure.function = function;
  failure.call = call;
  failure.library = cutidy_library_of_(library)->name;
  failure.line = line;
  failure.status = status;
  failure.fatal = (flags & CUTIDY_FATAL_) && !unloading;

  const int forced = cutidy_policy_from_environment_();
  struct cutidy_state_ *state = cutidy_lock_();
  const int throws = failure.fatal && (flags & CUTIDY_THROWS_);
  const cutidy_handler handler = forced > 0 || throws ? NULL : state->handler;
  void *data = state->data;
  const int policy = !failure.fatal  ? (int)CUTIDY_LOG
                     : throws        ? (int)CUTIDY_THROW
                     : forced > 0    ? forced
                     : state->policy ? state->policy
                                     : (int)CUTIDY_DEFAULT_POLICY;
  failure.count = cutidy_count_(state, &failure);
  cutidy_unlock_();

  if (handler || policy != CUTIDY_LOG ||
      cutidy_is_power_of_ten_(failure.count)) {
    cutidy_explain_(&failure, library, flags);
    if (forced < 0)
      cutidy_add_line_(&failure, "note",
                       "CUTIDY_ON_ERROR is ignored, as it is none of exit, "
                       "abort, throw and log");
    if (handler) {
      cutidy_hand_over_(&failure, handler, data);
    } else {
#if CUTIDY_EXCEPTIONS_
      if (policy == CUTIDY_THROW)
        throw cutidy::error(failure);
#endif
      fflush(stdout);
      fprintf(stderr, "%s\n", failure.message);
      fflush(stderr);
      if (policy == CUTIDY_ABORT)
        abort();
      if (policy != CUTIDY_LOG)
        cutidy_exit_();
    }
  }
  errno = saved_errno;
  return status;
}

CUTIDY_HOT_ int cutidy_check_(int status, int library, int flags,
                              const char *call, const char *file, int line,
                              const char *function) {
  if (CUTIDY_RARELY_(status != 0))
    return cutidy_failed_(status, library, flags, call, file, line, function);
  return 0;
}

/* ---- Launches ------------------------------------------------------------ */

CUTIDY_FUNCTION_ int cutidy_wants_sync_(void) {
  if (CUTIDY_LOAD_(cutidy_state_v1_.sync) == CUTIDY_SYNC_UNREAD_) {
    const char *value = getenv("CUTIDY_SYNC");
    const int wanted = value && *value && strcmp(value, "0") != 0;
    (void)CUTIDY_SWAP_(cutidy_state_v1_.sync,
                       wanted ? CUTIDY_SYNC_ON_ : CUTIDY_SYNC_OFF_);
  }
  return CUTIDY_LOAD_(cutidy_state_v1_.sync) == CUTIDY_SYNC_ON_;
}

/* Waits for a stream unless that would end a capture; returns the status. */
CUTIDY_FUNCTION_ int cutidy_wait_(cutidy_stream_t_ stream) {
  int status = 0;
#ifdef CUTIDY_CALL_
  const int would_join_capture = 906; /* cudaErrorStreamCaptureImplicit */
  CUTIDY_ENUM_(StreamCaptureStatus) capture;
  CUTIDY_ENUM_(StreamCaptureMode) mode;
  if (!CUTIDY_LINKED_(StreamSynchronize) ||
      !CUTIDY_LINKED_(ThreadExchangeStreamCaptureMode))
    return 0;
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  if (!stream)
    stream = (cutidy_stream_t_)0x2; /* cudaStreamPerThread */
#endif
  status = (int)CUTIDY_CALL_(StreamIsCapturing)(stream, &capture);
  if (status == would_join_capture) {
    cutidy_clear_(status);
    return 0;
  }
  if (status != 0 || capture != 0)
    return status;
  /* Only relaxed mode allows waiting while another stream is captured. */
  mode = (CUTIDY_ENUM_(StreamCaptureMode))2;
  (void)CUTIDY_CALL_(ThreadExchangeStreamCaptureMode)(&mode);
  status = (int)CUTIDY_CALL_(StreamSynchronize)(stream);
  (void)CUTIDY_CALL_(ThreadExchangeStreamCaptureMode)(&mode);
#else
  (void)stream;
#endif
  return status;
}

CUTIDY_APART_ int cutidy_check_launch_(unsigned last_error,
                                       cutidy_stream_t_ stream, int flags,
                                       const char *file, int line,
                                       const char *function) {
  int status = (int)last_error;
  if (CUTIDY_RARELY_(status == 0 && cutidy_wants_sync_())) {
    status = cutidy_wait_(stream);
    flags |= CUTIDY_WAITED_;
  }
  if (CUTIDY_RARELY_(status != 0))
    return cutidy_failed_(status, CUTIDY_RUNTIME_, flags | CUTIDY_LAUNCH_,
                          "the kernel launch before this check", file, line,
                          function);
  cutidy_remember_(file, line, function);
  cutidy_skip_log_("");
  return 0;
}

/* ---- From a status's type to its library --------------------------------- */

#define CUTIDY_HERE_ __FILE__, __LINE__, __func__

#ifdef __cplusplus

/* A type is known by an enumerator, so that none has to be declared here. */
#define CUTIDY_RECOGNISE_(enumerator, library)                                 \
  template <class CutidyStatus_>                                               \
  constexpr auto cutidy_library_for_(CutidyStatus_ *, int)                     \
      -> decltype((void)CutidyStatus_::enumerator, 0) {                        \
    return library;                                                            \
  }
CUTIDY_RECOGNISE_(ncclSuccess, CUTIDY_NCCL_)
/* Macros may make one vendor's enumerators the other's, so only HIP for
 * NVIDIA's GPUs has both lists. */
#if CUTIDY_HIP_ || defined(__HIP_PLATFORM_NVIDIA__) ||                         \
    defined(__HIP_PLATFORM_NVCC__)
CUTIDY_RECOGNISE_(hipSuccess, CUTIDY_RUNTIME_)
CUTIDY_RECOGNISE_(HIPRTC_SUCCESS, CUTIDY_HIPRTC_)
CUTIDY_RECOGNISE_(HIPBLAS_STATUS_SUCCESS, CUTIDY_HIPBLAS_)
CUTIDY_RECOGNISE_(HIPFFT_SUCCESS, CUTIDY_HIPFFT_)
CUTIDY_RECOGNISE_(HIPRAND_STATUS_SUCCESS, CUTIDY_HIPRAND_)
CUTIDY_RECOGNISE_(HIPSPARSE_STATUS_SUCCESS, CUTIDY_HIPSPARSE_)
CUTIDY_RECOGNISE_(HIPSOLVER_STATUS_SUCCESS, CUTIDY_HIPSOLVER_)
CUTIDY_RECOGNISE_(rocblas_status_success, CUTIDY_ROCBLAS_)
CUTIDY_RECOGNISE_(rocfft_status_success, CUTIDY_ROCFFT_)
CUTIDY_RECOGNISE_(ROCRAND_STATUS_SUCCESS, CUTIDY_ROCRAND_)
CUTIDY_RECOGNISE_(rocsparse_status_success, CUTIDY_ROCSPARSE_)
CUTIDY_RECOGNISE_(miopenStatusSuccess, CUTIDY_MIOPEN_)
#endif
#if !CUTIDY_HIP_
CUTIDY_RECOGNISE_(cudaSuccess, CUTIDY_RUNTIME_)
CUTIDY_RECOGNISE_(CUDA_SUCCESS, CUTIDY_DRIVER_)
CUTIDY_RECOGNISE_(CUBLAS_STATUS_SUCCESS, CUTIDY_CUBLAS_)
CUTIDY_RECOGNISE_(CUFFT_SUCCESS, CUTIDY_CUFFT_)
CUTIDY_RECOGNISE_(CURAND_STATUS_SUCCESS, CUTIDY_CURAND_)
CUTIDY_RECOGNISE_(CUSPARSE_STATUS_SUCCESS, CUTIDY_CUSPARSE_)
CUTIDY_RECOGNISE_(CUSOLVER_STATUS_SUCCESS, CUTIDY_CUSOLVER_)
CUTIDY_RECOGNISE_(CUDNN_STATUS_SUCCESS, CUTIDY_CUDNN_)
CUTIDY_RECOGNISE_(NVRTC_SUCCESS, CUTIDY_NVRTC_)
CUTIDY_RECOGNISE_(NVJITLINK_SUCCESS, CUTIDY_NVJITLINK_)
CUTIDY_RECOGNISE_(CUPTI_SUCCESS, CUTIDY_CUPTI_)
CUTIDY_RECOGNISE_(NPP_SUCCESS, CUTIDY_NPP_)
CUTIDY_RECOGNISE_(NVJPEG_STATUS_SUCCESS, CUTIDY_NVJPEG_)
CUTIDY_RECOGNISE_(NVML_SUCCESS, CUTIDY_NVML_)
CUTIDY_RECOGNISE_(CUTENSOR_STATUS_SUCCESS, CUTIDY_CUTENSOR_)
CUTIDY_RECOGNISE_(CUDSS_STATUS_SUCCESS, CUTIDY_CUDSS_)
CUTIDY_RECOGNISE_(CUBLASMP_STATUS_SUCCESS, CUTIDY_CUBLASMP_)
CUTIDY_RECOGNISE_(CUSTATEVEC_STATUS_SUCCESS, CUTIDY_CUSTATEVEC_)
CUTIDY_RECOGNISE_(nvcompSuccess, CUTIDY_NVCOMP_)
CUTIDY_RECOGNISE_(OPTIX_SUCCESS, CUTIDY_OPTIX_)
CUTIDY_RECOGNISE_(NV_ENC_SUCCESS, CUTIDY_NVENC_)
CUTIDY_RECOGNISE_(NVVM_SUCCESS, CUTIDY_NVVM_)
CUTIDY_RECOGNISE_(NVFATBIN_SUCCESS, CUTIDY_NVFATBIN_)
CUTIDY_RECOGNISE_(NVPTXCOMPILE_SUCCESS, CUTIDY_NVPTXCOMPILER_)
/* Its kSuccess is too common a name. */
CUTIDY_RECOGNISE_(kErrorMisalignedOperand, CUTIDY_CUTLASS_)
#endif
constexpr int cutidy_library_for_(const void *, long) {
  return CUTIDY_UNKNOWN_;
}

template <class CutidyStatus_>
CUTIDY_HOT_ CutidyStatus_ cutidy_check_status_(CutidyStatus_ status, int flags,
                                               const char *call,
                                               const char *file, int line,
                                               const char *function) {
  constexpr int library = cutidy_library_for_((CutidyStatus_ *)nullptr, 0);
  static_assert(library != CUTIDY_UNKNOWN_,
                "CUTIDY_CHECK and CUTIDY_REPORT take the status of a GPU "
                "library, such as a cudaError_t or a cublasStatus_t");
  return (CutidyStatus_)cutidy_check_((int)status, library, flags, call, file,
                                      line, function);
}

CUTIDY_HOT_ cutidy_stream_t_ cutidy_stream_(cutidy_stream_t_ stream = nullptr) {
  return stream;
}

#define CUTIDY_STATUS_(status, flags, call)                                    \
  ::cutidy_check_status_(status, flags, call, CUTIDY_HERE_)
#define CUTIDY_STREAM_(...) ::cutidy_stream_(__VA_ARGS__)
#define CUTIDY_DROP_(...) static_cast<void>(__VA_ARGS__)
#define CUTIDY_RETURN_(type, ...)                                              \
  do {                                                                         \
    const auto cutidy_result_ = __VA_ARGS__;                                   \
    if (static_cast<int>(cutidy_result_) != 0)                                 \
      return type(cutidy_result_);                                             \
  } while (0)

#pragma pop_macro("error")
} /* extern "C++" */
#else

/* C cannot name a type that is not declared. So where a check is expanded, a
 * type is tried only if its header's include guard is defined by then. An
 * undefined guard pastes into one of these, whose comma shifts the choice. */
#define CUTIDY_NO___DRIVER_TYPES_H__ ,
#define CUTIDY_NO_HIP_INCLUDE_HIP_HIP_RUNTIME_API_H ,
#define CUTIDY_NO___cuda_cuda_h__ ,
#define CUTIDY_NO_CUBLAS_API_H_ ,
#define CUTIDY_NO__CUFFT_H_ ,
#define CUTIDY_NO_CURAND_H_ ,
#define CUTIDY_NO_CUSPARSE_H_ ,
#define CUTIDY_NO_CUSOLVER_COMMON_H_ ,
#define CUTIDY_NO_CUDNN_GRAPH_H_ ,
#define CUTIDY_NO_CUDNN_OPS_INFER_H_ ,
#define CUTIDY_NO_NCCL_H_ ,
#define CUTIDY_NO___NVRTC_H__ ,
#define CUTIDY_NO_nvJitLink_INCLUDED ,
#define CUTIDY_NO__CUPTI_RESULT_H_ ,
#define CUTIDY_NO_NV_NPPIDEFS_H ,
#define CUTIDY_NO_NV_JPEG_HEADER ,
#define CUTIDY_NO___nvml_nvml_h__ ,
#define CUTIDY_NO_CUTENSOR_MAJOR ,
#define CUTIDY_NO_CUDSS_PUBLIC_HEADER_H ,
#define CUTIDY_NO_CUBLASMP_VER_MAJOR ,
#define CUTIDY_NO_CUSTATEVEC_VER_MAJOR ,
#define CUTIDY_NO_NVCOMP_SHARED_TYPES_H ,
#define CUTIDY_NO_OPTIX_OPTIX_TYPES_H ,
#define CUTIDY_NO__NV_ENCODEAPI_H_ ,
#define CUTIDY_NO_NVVM_H ,
#define CUTIDY_NO_nvFatbin_INCLUDED ,
#define CUTIDY_NO_nvPTXCompiler_INCLUDED ,
#define CUTIDY_NO_HIPBLAS_H ,
#define CUTIDY_NO_HIPFFT_H_ ,
#define CUTIDY_NO_HIPRAND_H_ ,
#define CUTIDY_NO__HIPSPARSE_H_ ,
#define CUTIDY_NO_HIPSOLVER_TYPES_H ,
#define CUTIDY_NO_ROCBLAS_TYPES_H ,
#define CUTIDY_NO_ROCFFT_H ,
#define CUTIDY_NO_ROCRAND_H_ ,
#define CUTIDY_NO__ROCSPARSE_TYPES_H_ ,
#define CUTIDY_NO_MIOPEN_GUARD_MIOPEN_H_ ,
#define CUTIDY_PASTE_(left, right) left##right
#define CUTIDY_THIRD_(first, second, third, ...) third
#define CUTIDY_CHOOSE_(...) CUTIDY_THIRD_(__VA_ARGS__)
/* clang-format off */
#define CUTIDY_TRY_(status, guard, type, library)                              \
  CUTIDY_CHOOSE_(CUTIDY_PASTE_(CUTIDY_NO_, guard), 0,                          \
                 _Generic(status, type: library, default: 0), ~)

/* An integer is compatible with every enum, and so with these too. */
enum cutidy_unsigned_ { CUTIDY_UNSIGNED_ = 1 };
enum cutidy_signed_ { CUTIDY_SIGNED_ = -1 };

#define CUTIDY_LIBRARY_(s)                                                     \
  (_Generic(s, enum cutidy_unsigned_: 0, enum cutidy_signed_: 0, default: 1) * \
   (CUTIDY_TRY_(s, __DRIVER_TYPES_H__, cudaError_t, CUTIDY_RUNTIME_) |         \
    CUTIDY_TRY_(s, HIP_INCLUDE_HIP_HIP_RUNTIME_API_H, hipError_t, CUTIDY_RUNTIME_) | \
    CUTIDY_TRY_(s, __cuda_cuda_h__, CUresult, CUTIDY_DRIVER_) |                \
    CUTIDY_TRY_(s, CUBLAS_API_H_, cublasStatus_t, CUTIDY_CUBLAS_) |            \
    CUTIDY_TRY_(s, _CUFFT_H_, cufftResult, CUTIDY_CUFFT_) |                    \
    CUTIDY_TRY_(s, CURAND_H_, curandStatus_t, CUTIDY_CURAND_) |                \
    CUTIDY_TRY_(s, CUSPARSE_H_, cusparseStatus_t, CUTIDY_CUSPARSE_) |          \
    CUTIDY_TRY_(s, CUSOLVER_COMMON_H_, cusolverStatus_t, CUTIDY_CUSOLVER_) |   \
    CUTIDY_TRY_(s, CUDNN_GRAPH_H_, cudnnStatus_t, CUTIDY_CUDNN_) |             \
    CUTIDY_TRY_(s, CUDNN_OPS_INFER_H_, cudnnStatus_t, CUTIDY_CUDNN_) |         \
    CUTIDY_TRY_(s, NCCL_H_, ncclResult_t, CUTIDY_NCCL_) |                      \
    CUTIDY_TRY_(s, __NVRTC_H__, nvrtcResult, CUTIDY_NVRTC_) |                  \
    CUTIDY_TRY_(s, nvJitLink_INCLUDED, nvJitLinkResult, CUTIDY_NVJITLINK_) |   \
    CUTIDY_TRY_(s, _CUPTI_RESULT_H_, CUptiResult, CUTIDY_CUPTI_) |             \
    CUTIDY_TRY_(s, NV_NPPIDEFS_H, NppStatus, CUTIDY_NPP_) |                    \
    CUTIDY_TRY_(s, NV_JPEG_HEADER, nvjpegStatus_t, CUTIDY_NVJPEG_) |           \
    CUTIDY_TRY_(s, __nvml_nvml_h__, nvmlReturn_t, CUTIDY_NVML_) |              \
    CUTIDY_TRY_(s, CUTENSOR_MAJOR, cutensorStatus_t, CUTIDY_CUTENSOR_) |       \
    CUTIDY_TRY_(s, CUDSS_PUBLIC_HEADER_H, cudssStatus_t, CUTIDY_CUDSS_) |      \
    CUTIDY_TRY_(s, CUBLASMP_VER_MAJOR, cublasMpStatus_t, CUTIDY_CUBLASMP_) |   \
    CUTIDY_TRY_(s, CUSTATEVEC_VER_MAJOR, custatevecStatus_t, CUTIDY_CUSTATEVEC_) | \
    CUTIDY_TRY_(s, NVCOMP_SHARED_TYPES_H, nvcompStatus_t, CUTIDY_NVCOMP_) |    \
    CUTIDY_TRY_(s, OPTIX_OPTIX_TYPES_H, OptixResult, CUTIDY_OPTIX_) |          \
    CUTIDY_TRY_(s, _NV_ENCODEAPI_H_, NVENCSTATUS, CUTIDY_NVENC_) |             \
    CUTIDY_TRY_(s, NVVM_H, nvvmResult, CUTIDY_NVVM_) |                         \
    CUTIDY_TRY_(s, nvFatbin_INCLUDED, nvFatbinResult, CUTIDY_NVFATBIN_) |      \
    CUTIDY_TRY_(s, nvPTXCompiler_INCLUDED, nvPTXCompileResult, CUTIDY_NVPTXCOMPILER_) | \
    CUTIDY_TRY_(s, HIPBLAS_H, hipblasStatus_t, CUTIDY_HIPBLAS_) |              \
    CUTIDY_TRY_(s, HIPFFT_H_, hipfftResult, CUTIDY_HIPFFT_) |                  \
    CUTIDY_TRY_(s, HIPRAND_H_, hiprandStatus_t, CUTIDY_HIPRAND_) |             \
    CUTIDY_TRY_(s, _HIPSPARSE_H_, hipsparseStatus_t, CUTIDY_HIPSPARSE_) |      \
    CUTIDY_TRY_(s, HIPSOLVER_TYPES_H, hipsolverStatus_t, CUTIDY_HIPSOLVER_) |  \
    CUTIDY_TRY_(s, ROCBLAS_TYPES_H, rocblas_status, CUTIDY_ROCBLAS_) |         \
    CUTIDY_TRY_(s, ROCFFT_H, rocfft_status, CUTIDY_ROCFFT_) |                  \
    CUTIDY_TRY_(s, ROCRAND_H_, rocrand_status, CUTIDY_ROCRAND_) |              \
    CUTIDY_TRY_(s, _ROCSPARSE_TYPES_H_, rocsparse_status, CUTIDY_ROCSPARSE_) | \
    CUTIDY_TRY_(s, MIOPEN_GUARD_MIOPEN_H_, miopenStatus_t, CUTIDY_MIOPEN_)))
/* clang-format on */

#ifdef __GNUC__
#define CUTIDY_STATUS_(status, flags, call)                                    \
  __extension__({                                                              \
    __auto_type cutidy_status_ = status;                                       \
    cutidy_check_((int)cutidy_status_, CUTIDY_LIBRARY_(cutidy_status_), flags, \
                  call, CUTIDY_HERE_);                                         \
  })
#else
#define CUTIDY_STATUS_(status, flags, call)                                    \
  cutidy_check_((int)status, CUTIDY_LIBRARY_(status), flags, call, CUTIDY_HERE_)
#endif

struct cutidy_optional_stream_ {
  int unused;
  cutidy_stream_t_ stream;
};
#define CUTIDY_STREAM_(...)                                                    \
  ((struct cutidy_optional_stream_){.unused = 0, __VA_ARGS__}.stream)
#define CUTIDY_DROP_(...) ((void)(__VA_ARGS__))
#define CUTIDY_RETURN_(type, ...)                                              \
  do {                                                                         \
    const int cutidy_result_ = __VA_ARGS__;                                    \
    if (cutidy_result_ != 0)                                                   \
      return cutidy_result_;                                                   \
  } while (0)

#endif /* __cplusplus */

#define CUTIDY_RUN_(flags, text, ...)                                          \
  (cutidy_skip_log_(text), CUTIDY_STATUS_((__VA_ARGS__), flags, text))
#define CUTIDY_OF_CALL_(flags, text, ...)                                      \
  CUTIDY_DROP_(CUTIDY_RUN_(flags, text, __VA_ARGS__))
#define CUTIDY_OF_LAUNCH_(read, flags, ...)                                    \
  cutidy_check_launch_(CUTIDY_API_(read)(), CUTIDY_STREAM_(__VA_ARGS__),       \
                       flags, CUTIDY_HERE_)

#define CUTIDY_CHECK(...)                                                      \
  CUTIDY_OF_CALL_(CUTIDY_FATAL_, #__VA_ARGS__, __VA_ARGS__)
#define CUTIDY_REPORT(...) CUTIDY_OF_CALL_(0, #__VA_ARGS__, __VA_ARGS__)
#define CUTIDY_REPORT_KEEP(...)                                                \
  CUTIDY_OF_CALL_(CUTIDY_KEEPS_, #__VA_ARGS__, __VA_ARGS__)
#define CUTIDY_CHECK_RETURN(...)                                               \
  CUTIDY_RETURN_(, CUTIDY_RUN_(0, #__VA_ARGS__, __VA_ARGS__))

#define CUTIDY_CHECK_LAUNCH(...)                                               \
  CUTIDY_DROP_(CUTIDY_OF_LAUNCH_(GetLastError, CUTIDY_FATAL_, __VA_ARGS__))
#define CUTIDY_REPORT_LAUNCH(...)                                              \
  CUTIDY_DROP_(CUTIDY_OF_LAUNCH_(GetLastError, 0, __VA_ARGS__))
#define CUTIDY_REPORT_LAUNCH_KEEP(...)                                         \
  CUTIDY_DROP_(CUTIDY_OF_LAUNCH_(PeekAtLastError, CUTIDY_KEEPS_, __VA_ARGS__))
#define CUTIDY_CHECK_LAUNCH_RETURN(...)                                        \
  CUTIDY_RETURN_(static_cast<decltype(CUTIDY_API_(GetLastError)())>,           \
                 CUTIDY_OF_LAUNCH_(GetLastError, 0, __VA_ARGS__))

#if CUTIDY_EXCEPTIONS_
#define CUTIDY_CHECK_THROW(...)                                                \
  CUTIDY_OF_CALL_(CUTIDY_FATAL_ | CUTIDY_THROWS_, #__VA_ARGS__, __VA_ARGS__)
#define CUTIDY_CHECK_LAUNCH_THROW(...)                                         \
  CUTIDY_DROP_(CUTIDY_OF_LAUNCH_(GetLastError, CUTIDY_FATAL_ | CUTIDY_THROWS_, \
                                 __VA_ARGS__))
#else
/* Without exceptions, to end a host's process would be worse than to go on. */
#define CUTIDY_CHECK_THROW CUTIDY_REPORT
#define CUTIDY_CHECK_LAUNCH_THROW CUTIDY_REPORT_LAUNCH
#endif

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#endif /* CUTIDY_CHECK_VERSION */
