#include <cublas.h>

void halve(int count, float *cells) {
  cublasSscal(count, 0.5f, cells, 1);
}
