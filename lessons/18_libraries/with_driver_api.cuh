// The driver API (cuSomething) lies under the runtime API (cudaSomething). It needs no nvcc and no
// <<<>>>, so it is how Python and other languages launch kernels that they make as they run.
#pragma once

#include "driver_function.cuh"

#include <cuda.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

// Lesson 03's kernel for floats, in PTX. `nvcc -ptx` turns any kernel into such text.
const char* const add_ptx = R"(
.version 7.0
.target sm_75
.address_size 64
.visible .entry add(.param .u64 a, .param .u64 b, .param .u64 c, .param .u32 n) {
    .reg .u32 block, threads, thread, i, count;
    .reg .u64 offset, pa, pb, pc;
    .reg .f32 x, y;
    .reg .pred spare;
    mov.u32 block, %ctaid.x;                 // blockIdx.x
    mov.u32 threads, %ntid.x;                // blockDim.x
    mov.u32 thread, %tid.x;                  // threadIdx.x
    mad.lo.u32 i, block, threads, thread;    // i = block * threads + thread
    ld.param.u32 count, [n];
    setp.ge.u32 spare, i, count;
    @spare ret;                              // if (i >= n) return
    mul.wide.u32 offset, i, 4;
    ld.param.u64 pa, [a];  add.u64 pa, pa, offset;
    ld.param.u64 pb, [b];  add.u64 pb, pb, offset;
    ld.param.u64 pc, [c];  add.u64 pc, pc, offset;
    ld.f32 x, [pa];
    ld.f32 y, [pb];
    add.f32 x, x, y;
    st.f32 [pc], x;                          // c[i] = a[i] + b[i]
    ret;
}
)";

template <typename Function, typename... Arguments>
void call_driver(const char* name, Arguments... arguments) {
    Function* const function = find_driver_function<Function>(name);
    const CUresult status = function == nullptr ? CUDA_ERROR_NOT_FOUND : function(arguments...);
    if (status != CUDA_SUCCESS) {
        std::fprintf(stderr, "%s failed with CUresult %d: cuda.h names them\n", name, status);
        std::exit(EXIT_FAILURE);
    }
}

#define DRIVER(function, ...) call_driver<decltype(function)>(#function, __VA_ARGS__)

inline std::vector<float> add_with_driver_api(const std::vector<float>& a,
                                              const std::vector<float>& b) {
    // The runtime does these steps unasked. A context is this program's share of the device.
    CUdevice device = 0;
    CUcontext context = nullptr;
    DRIVER(cuInit, 0);
    DRIVER(cuDeviceGet, &device, 0);
    DRIVER(cuDevicePrimaryCtxRetain, &context, device);
    DRIVER(cuCtxSetCurrent, context);

    // The driver compiles the PTX for this GPU, now.
    CUmodule module = nullptr;
    CUfunction add = nullptr;
    DRIVER(cuModuleLoadData, &module, add_ptx);
    DRIVER(cuModuleGetFunction, &add, module, "add");

    unsigned n = static_cast<unsigned>(a.size());
    const size_t bytes = n * sizeof(float);
    CUdeviceptr d_a = 0, d_b = 0, d_c = 0;
    DRIVER(cuMemAlloc, &d_a, bytes);
    DRIVER(cuMemAlloc, &d_b, bytes);
    DRIVER(cuMemAlloc, &d_c, bytes);
    DRIVER(cuMemcpyHtoD, d_a, a.data(), bytes);
    DRIVER(cuMemcpyHtoD, d_b, b.data(), bytes);

    // add<<<blocks, 256, 0, stream 0>>>(d_a, d_b, d_c, n), with no compiler to check the types.
    void* arguments[] = {&d_a, &d_b, &d_c, &n};
    const unsigned blocks = (n + 255) / 256;
    DRIVER(cuLaunchKernel, add, blocks, 1, 1, 256, 1, 1, 0, nullptr, arguments, nullptr);

    std::vector<float> c(n);
    DRIVER(cuMemcpyDtoH, c.data(), d_c, bytes);
    DRIVER(cuMemFree, d_a);
    DRIVER(cuMemFree, d_b);
    DRIVER(cuMemFree, d_c);
    DRIVER(cuModuleUnload, module);
    DRIVER(cuDevicePrimaryCtxRelease, device);
    return c;
}
