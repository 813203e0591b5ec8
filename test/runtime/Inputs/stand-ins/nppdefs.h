#ifndef NV_NPPIDEFS_H
#define NV_NPPIDEFS_H
typedef enum {
  NPP_SIZE_ERROR = -6,
  NPP_SUCCESS = 0,
  NPP_NO_OPERATION_WARNING = 1
} NppStatus;
#endif
