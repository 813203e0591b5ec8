#include <cstdio>

__global__ void increment(int *counter, int amount) {
  atomicAdd(counter, amount);
}

int main() {
  int *counter = nullptr;
  cudaMalloc(&counter, sizeof(int));
  cudaMemset(counter, 0, sizeof(int));
  cudaDeviceSynchronize();

  cudaStream_t streams[2] = {};
  for (cudaStream_t &stream : streams)
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaEvent_t forked = nullptr, joined = nullptr;
  cudaEventCreate(&forked);
  cudaEventCreate(&joined);

  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
  increment<<<1, 1, 0, streams[0]>>>(counter, 1);
  cudaEventRecord(forked, streams[0]);
  cudaStreamWaitEvent(streams[1], forked);
  int turn = 0;
  increment<<<1, 1, 0, streams[turn++]>>>(counter, 10);
  increment<<<1, 1, 0, streams[turn++]>>>(counter, 100);
  cudaEventRecord(joined, streams[1]);
  cudaStreamWaitEvent(streams[0], joined);
  cudaStreamEndCapture(streams[0], &graph);

  cudaGraphExec_t replay = nullptr;
  cudaGraphInstantiate(&replay, graph, 0);
  for (int i = 0; i < 3; ++i)
    cudaGraphLaunch(replay, streams[0]);
  cudaStreamSynchronize(streams[0]);

  int total = 0;
  cudaMemcpy(&total, counter, sizeof total, cudaMemcpyDeviceToHost);
  printf("total = %d after %d turns\n", total, turn);

  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
  cudaEventDestroy(forked);
  cudaEventDestroy(joined);
  for (cudaStream_t stream : streams)
    cudaStreamDestroy(stream);
  cudaFree(counter);
}
