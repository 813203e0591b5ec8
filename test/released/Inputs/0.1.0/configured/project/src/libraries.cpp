// Stand-ins for the libraries' statuses, as few machines have all of their headers.
#include <cstdlib>

extern int checked;
#define STOP_ON(call) do { ++checked; if (call) std::abort(); } while (0)

typedef enum { driverGood, driverBad } CUresult;
CUresult driverWork();
#define DRIVER_CHECK(call) STOP_ON(call)

typedef enum { cublasGood, cublasBad } cublasStatus_t;
cublasStatus_t cublasWork();
#define CUBLAS_CHECK(call) STOP_ON(call)

typedef enum { cufftGood, cufftBad } cufftResult;
cufftResult cufftWork();
#define CUFFT_CHECK(call) STOP_ON(call)

typedef enum { curandGood, curandBad } curandStatus_t;
curandStatus_t curandWork();
#define CURAND_CHECK(call) STOP_ON(call)

typedef enum { cusparseGood, cusparseBad } cusparseStatus_t;
cusparseStatus_t cusparseWork();
#define CUSPARSE_CHECK(call) STOP_ON(call)

typedef enum { cusolverGood, cusolverBad } cusolverStatus_t;
cusolverStatus_t cusolverWork();
#define CUSOLVER_CHECK(call) STOP_ON(call)

typedef enum { cudnnGood, cudnnBad } cudnnStatus_t;
cudnnStatus_t cudnnWork();
#define CUDNN_CHECK(call) STOP_ON(call)

typedef enum { ncclGood, ncclBad } ncclResult_t;
ncclResult_t ncclWork();
#define NCCL_CHECK(call) STOP_ON(call)

typedef enum { nvrtcGood, nvrtcBad } nvrtcResult;
nvrtcResult nvrtcWork();
#define NVRTC_CHECK(call) STOP_ON(call)

typedef enum { nvjitlinkGood, nvjitlinkBad } nvJitLinkResult;
nvJitLinkResult nvjitlinkWork();
#define NVJITLINK_CHECK(call) STOP_ON(call)

typedef enum { cuptiGood, cuptiBad } CUptiResult;
CUptiResult cuptiWork();
#define CUPTI_CHECK(call) STOP_ON(call)

typedef enum { nppGood, nppBad } NppStatus;
NppStatus nppWork();
#define NPP_CHECK(call) STOP_ON(call)

typedef enum { nvjpegGood, nvjpegBad } nvjpegStatus_t;
nvjpegStatus_t nvjpegWork();
#define NVJPEG_CHECK(call) STOP_ON(call)

typedef enum { nvmlGood, nvmlBad } nvmlReturn_t;
nvmlReturn_t nvmlWork();
#define NVML_CHECK(call) STOP_ON(call)

typedef enum { outcomeGood, outcomeBad } Outcome;
Outcome outcomeWork();
#define OUTCOME_CHECK(call) STOP_ON(call)

void libraries() {
  driverWork();
  cublasWork();
  cufftWork();
  curandWork();
  cusparseWork();
  cusolverWork();
  cudnnWork();
  ncclWork();
  nvrtcWork();
  nvjitlinkWork();
  cuptiWork();
  nppWork();
  nvjpegWork();
  nvmlWork();
  outcomeWork();
}
