// What CUDA 12 and 13 removed from the runtime. See parse/RemovedNames.h.
#if defined(CUDART_VERSION) && !defined(__CUTIDY_REMOVED_RUNTIME)
#define __CUTIDY_REMOVED_RUNTIME

struct __removed_textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
};
struct __removed_surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

#ifdef __cplusplus
extern "C++" {
#define __CUTIDY_ANY ...

template <class T, int Shape = 1,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct __removed_texture : __removed_textureReference {
  __removed_texture(...);
  // Serves the fetch functions that remain, which take an object.
  operator cudaTextureObject_t() const;
};
template <class T, int Shape = 1>
struct __removed_surface : __removed_surfaceReference {
  operator cudaSurfaceObject_t() const;
};

#ifdef __CUDACC__
template <class T, cudaTextureReadMode Mode> struct __cutidy_texel {
  typedef T type;
};
#define __CUTIDY_NORMALIZED(FROM, TO)                                          \
  template <> struct __cutidy_texel<FROM, cudaReadModeNormalizedFloat> {       \
    typedef TO type;                                                           \
  };
#define __CUTIDY_NORMALIZED_VECTORS(SCALAR, VECTOR)                            \
  __CUTIDY_NORMALIZED(SCALAR, float)                                           \
  __CUTIDY_NORMALIZED(VECTOR##1, float1)                                       \
  __CUTIDY_NORMALIZED(VECTOR##2, float2)                                       \
  __CUTIDY_NORMALIZED(VECTOR##4, float4)
__CUTIDY_NORMALIZED_VECTORS(char, char)
__CUTIDY_NORMALIZED_VECTORS(unsigned char, uchar)
__CUTIDY_NORMALIZED_VECTORS(short, short)
__CUTIDY_NORMALIZED_VECTORS(unsigned short, ushort)

// Overloads on a type that no project can name hide nothing.
#define __CUTIDY_FETCH(NAME)                                                   \
  template <class T, int Shape, cudaTextureReadMode Mode>                      \
  typename __cutidy_texel<T, Mode>::type NAME(                                 \
      __removed_texture<T, Shape, Mode>, ...);
__CUTIDY_FETCH(tex1Dfetch)
__CUTIDY_FETCH(tex1D)
__CUTIDY_FETCH(tex2D)
__CUTIDY_FETCH(tex3D)
__CUTIDY_FETCH(tex1DLayered)
__CUTIDY_FETCH(tex2DLayered)
__CUTIDY_FETCH(texCubemap)
__CUTIDY_FETCH(texCubemapLayered)
__CUTIDY_FETCH(tex1DLod)
__CUTIDY_FETCH(tex2DLod)
__CUTIDY_FETCH(tex3DLod)
#endif
#else
#define __CUTIDY_ANY
#endif

cudaError_t __removed_cudaThreadSynchronize(void);
cudaError_t __removed_cudaThreadExit(void);
cudaError_t __removed_cudaThreadSetLimit(enum cudaLimit, size_t);
cudaError_t __removed_cudaThreadGetLimit(size_t *, enum cudaLimit);
cudaError_t __removed_cudaThreadSetCacheConfig(enum cudaFuncCache);
cudaError_t __removed_cudaThreadGetCacheConfig(enum cudaFuncCache *);

// Each of these had several forms. Only the result matters to the analysis.
cudaError_t __removed_cudaBindTexture(__CUTIDY_ANY);
cudaError_t __removed_cudaBindTexture2D(__CUTIDY_ANY);
cudaError_t __removed_cudaBindTextureToArray(__CUTIDY_ANY);
cudaError_t __removed_cudaBindTextureToMipmappedArray(__CUTIDY_ANY);
cudaError_t __removed_cudaUnbindTexture(__CUTIDY_ANY);
cudaError_t __removed_cudaGetTextureAlignmentOffset(__CUTIDY_ANY);
cudaError_t __removed_cudaGetTextureReference(__CUTIDY_ANY);
cudaError_t __removed_cudaBindSurfaceToArray(__CUTIDY_ANY);
cudaError_t __removed_cudaGetSurfaceReference(__CUTIDY_ANY);
cudaError_t __removed_cudaConfigureCall(__CUTIDY_ANY);
cudaError_t __removed_cudaSetupArgument(__CUTIDY_ANY);
cudaError_t __removed_cudaLaunch(__CUTIDY_ANY);
cudaError_t __removed_cudaSetDoubleForDevice(__CUTIDY_ANY);
cudaError_t __removed_cudaSetDoubleForHost(__CUTIDY_ANY);
cudaError_t __removed_cudaProfilerInitialize(__CUTIDY_ANY);
cudaError_t __removed_cudaLaunchCooperativeKernelMultiDevice(__CUTIDY_ANY);
cudaError_t __removed_cudaGetDeviceProperties_v2(__CUTIDY_ANY);
cudaError_t __removed_cudaMemAdvise_v2(__CUTIDY_ANY);
cudaError_t __removed_cudaMemPrefetchAsync_v2(__CUTIDY_ANY);
cudaError_t __removed_cudaStreamGetCaptureInfo_v2(__CUTIDY_ANY);
cudaError_t __removed_cudaStreamGetCaptureInfo_v3(__CUTIDY_ANY);
cudaError_t __removed_cudaGraphAddNode_v2(__CUTIDY_ANY);

#ifdef __cplusplus
}
#endif
#undef __CUTIDY_ANY
#endif
