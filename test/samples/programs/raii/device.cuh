#pragma once

#include <memory>
#include <vector>

class Stream {
public:
  Stream() { cudaStreamCreate(&handle); }
  ~Stream() { cudaStreamDestroy(handle); }
  Stream(const Stream &) = delete;
  operator cudaStream_t() const { return handle; }
  void wait() const { cudaStreamSynchronize(handle); }

private:
  cudaStream_t handle = nullptr;
};

struct DeviceDeleter {
  void operator()(void *memory) const { cudaFree(memory); }
};

template <class T> class Buffer {
public:
  explicit Buffer(size_t size) : size(size) {
    void *raw = nullptr;
    cudaMalloc(&raw, size * sizeof(T));
    memory.reset(static_cast<T *>(raw));
    cudaMemset(raw, 0, size * sizeof(T));
  }

  T *data() { return memory.get(); }

  std::vector<T> toHost() {
    std::vector<T> host(size);
    cudaMemcpy(host.data(), data(), size * sizeof(T), cudaMemcpyDeviceToHost);
    return host;
  }

private:
  size_t size;
  std::unique_ptr<T, DeviceDeleter> memory;
};
