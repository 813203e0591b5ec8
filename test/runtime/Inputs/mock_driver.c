/* As much of libcuda.so.1 as the header asks, with a log that a test writes. */
#include <stdio.h>
#include <string.h>

typedef void callback(void *data, unsigned level, char *message, size_t length);

static char entries[8192];
static unsigned context_status;
static callback *listener;

void mock_log(int millisecond, unsigned long thread, const char *text) {
  const size_t used = strlen(entries);
  snprintf(entries + used, sizeof entries - used,
           "[12:00:00.%03d][%lu][CUDA][E] %s\n", millisecond, thread, text);
  if (listener)
    listener(NULL, 0, entries + used, strlen(entries + used));
}

unsigned cuLogsRegisterCallback(callback *function, void *data, void **handle) {
  listener = function;
  *handle = &listener;
  return data != NULL;
}

unsigned cuLogsUnregisterCallback(void *handle) {
  *(callback **)handle = NULL;
  return 0;
}

void mock_poison(void) { context_status = 700; }

unsigned cuLogsDumpToMemory(unsigned *position, char *buffer, size_t *size,
                            unsigned flags) {
  *size = (size_t)snprintf(buffer, *size, "%s", entries + *position);
  *position += (unsigned)*size;
  return flags;
}

unsigned cuGetErrorName(unsigned status, const char **name) {
  *name = "NAME";
  return status == 0;
}

unsigned cuGetErrorString(unsigned status, const char **description) {
  *description = "description";
  return status == 0;
}

unsigned cuMemGetInfo_v2(size_t *available, size_t *total) {
  *available = (size_t)3 << 20;
  *total = (size_t)80 << 30;
  return context_status;
}

unsigned cuCtxGetDevice(int *device) {
  *device = 1;
  return 0;
}

unsigned cuDeviceGetAttribute(int *value, unsigned attribute, int device) {
  *value = attribute == 75 ? 8 : 6;
  return device != 1;
}
