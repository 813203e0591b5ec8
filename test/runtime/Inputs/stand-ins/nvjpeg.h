#ifndef NV_JPEG_HEADER
#define NV_JPEG_HEADER
typedef enum {
  NVJPEG_STATUS_SUCCESS = 0,
  NVJPEG_STATUS_BAD_JPEG = 3
} nvjpegStatus_t;
#endif
