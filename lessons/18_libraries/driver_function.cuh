// Most programs link with -lcuda and call the driver's functions by name. Such a program cannot
// even start on a machine with no driver, so ours ask for each function when they need it.
#pragma once

#include <steps/check.h>

// Null if this driver has no such function.
template <typename Function>
Function* find_driver_function(const char* name) {
    void* function = nullptr;
#if CUDART_VERSION >= 12050
    CUDA_CHECK(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault));
#else
    CUDA_CHECK(cudaGetDriverEntryPoint(name, &function, cudaEnableDefault));
#endif
    return reinterpret_cast<Function*>(function);
}
