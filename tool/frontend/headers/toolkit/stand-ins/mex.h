// Read in place of MATLAB's header, for the functions that checks call.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
int mexPrintf(const char *, ...);
void mexErrMsgTxt(const char *);
void mexErrMsgIdAndTxt(const char *, const char *, ...);
#ifdef __cplusplus
}
#endif
