// bad-copy, bad-launch and bad-free.
#include "cases.cuh"

__constant__ int weights[4];

CASE(wrong_kind) {
    int value = 0;
    // wrong_kind error: its destination is on the host and its source on the device [bad-copy]
    // wrong_kind says: say cudaMemcpyDeviceToHost
    cudaMemcpy(&value, device_array(1), sizeof value, cudaMemcpyHostToDevice);
}

CASE(wrong_kind_that_a_gpu_forgives) {
    int* to = device_array(1);
    // wrong_kind_that_a_gpu_forgives error: [bad-copy]
    REQUIRE(cudaMemcpy(to, device_array(1), sizeof(int), cudaMemcpyHostToDevice) == cudaSuccess);
}

CASE(any_kind_suits_managed_memory) {
    int* managed = nullptr;
    int value = 7;
    cudaMallocManaged(&managed, sizeof value);
    cudaMemcpy(managed, &value, sizeof value, cudaMemcpyHostToDevice);
    int* on_device = device_array(1);
    cudaMemcpy(on_device, managed, sizeof value, cudaMemcpyHostToDevice);
    cudaMemcpy(managed, on_device, sizeof value, cudaMemcpyDefault);
    REQUIRE(*managed == 7);
}

CASE(address_of_the_pointer) {
    int* d_in = device_array(1);
    const int value = 1;
    // address_of_the_pointer error: [bad-copy]
    // address_of_the_pointer says: d_x, not &d_x
    cudaMemcpy(static_cast<void*>(&d_in), &value, sizeof value, cudaMemcpyHostToDevice);
}

CASE(copy_too_long) {
    int *d_a = nullptr, *d_b = nullptr;
    const int values[4] = {};
    // copy_too_long note: d_b was allocated here (12 bytes)
    REQUIRE(cudaMalloc(&d_a, 16) == cudaSuccess && cudaMalloc(&d_b, 12) == cudaSuccess);
    cudaMemcpy(d_a, values, sizeof values, cudaMemcpyHostToDevice);
    // copy_too_long error: cudaMemcpy writes 16 bytes to d_b, which holds 12 bytes [bad-copy]
    cudaMemcpy(d_b, values, sizeof values, cudaMemcpyHostToDevice);
}

CASE(host_buffer_too_small) {
    const int* d_out = device_array(100);
    void* h_out = malloc(100);
    // host_buffer_too_small error: writes 400 bytes to host memory that has room for at most 100
    cudaMemcpy(h_out, d_out, 100 * sizeof(int), cudaMemcpyDeviceToHost);
}

CASE(local_array_too_small) {
    int values[4] = {};
    // local_array_too_small error: writes 4000 bytes to host memory that has room for at most
    cudaMemcpy(values, device_array(1000), 4000, cudaMemcpyDeviceToHost);
}

CASE(host_buffer_that_has_grown) {
    const int* d_out = device_array(100, 3);
    void* small = malloc(100);
    int* grown = static_cast<int*>(realloc(small, 400));
    cudaMemcpy(grown, d_out, 400, cudaMemcpyDeviceToHost);
    REQUIRE(grown[99] == 3);
}

CASE(copy_to_null) {
    // copy_to_null error: the destination of cudaMemcpy is a null pointer [bad-copy]
    cudaMemcpy(nullptr, device_array(1), sizeof(int), cudaMemcpyDeviceToHost);
}

CASE(copy_from_freed) {
    int* d_out = device_array(1);
    int value = 0;
    cudaFree(d_out);
    // copy_from_freed error: d_out, which has been freed [use-after-free]
    cudaMemcpy(&value, d_out, sizeof value, cudaMemcpyDeviceToHost);
}

CASE(pitch_in_elements) {
    const int values[16] = {};
    // pitch_in_elements error: has a pitch of 4 bytes, less than the width of 16 [bad-copy]
    cudaMemcpy2D(device_array(16), 16, values, 4, 16, 4, cudaMemcpyHostToDevice);
}

CASE(memset_on_the_host) {
    int value = 0;
    // memset_on_the_host error: is host memory [bad-copy]
    cudaMemset(&value, 0, sizeof value);
}

CASE(symbol_by_address) {
    const int values[4] = {};
    // symbol_by_address error: is not a __device__ or __constant__ variable [bad-copy]
    cudaMemcpyToSymbol(&weights, values, sizeof values);
}

CASE(symbol_as_pointer) {
    const int values[4] = {};
    // symbol_as_pointer error: is weights, whose address
    cudaMemcpy(weights, values, sizeof values, cudaMemcpyHostToDevice);
}

CASE(symbol_by_name) {
    int value = 9;
    cudaMemcpyToSymbol(weights, &value, sizeof value, 3 * sizeof value);
    int all[4] = {};
    cudaMemcpyFromSymbol(all, weights, sizeof all);
    REQUIRE(all[3] == 9);
}

__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}

CASE(block_too_large) {
    // block_too_large error: a block of 1025 threads is over the limit of 1024 [bad-launch]
    nothing<<<1, 1025>>>();
}

CASE(arguments_swapped) {
    // arguments_swapped error: [bad-launch]
    // arguments_swapped says: are the arguments swapped?
    nothing<<<256, 2000>>>();
}

CASE(square_block_too_large) {
    // square_block_too_large error: 64 x 64 = 4096 threads
    nothing<<<1, dim3(64, 64)>>>();
}

CASE(block_too_deep) {
    // block_too_deep error: over the limit of 64 in z
    nothing<<<1, dim3(1, 1, 65)>>>();
}

CASE(no_blocks) {
    // no_blocks error: its grid has 0 blocks [bad-launch]
    nothing<<<100 / 256, 256>>>();
}

CASE(no_threads) {
    // no_threads error: its blocks have 16 x 16 x 0 threads
    nothing<<<1, dim3(16, 16, 0)>>>();
}

CASE(grid_too_tall) {
    // grid_too_tall error: over the limit of 65535 in y
    nothing<<<dim3(1, 65536), 1>>>();
}

CASE(over_launch_bounds) {
    // over_launch_bounds error: __launch_bounds__ of 64
    bounded<<<1, 65>>>();
}

CASE(too_much_shared) {
    // too_much_shared error: 60000 bytes of dynamic shared memory, and may have 49152
    nothing<<<1, 1, 60000>>>();
}

template <int second_bytes>
__global__ void two_tiles() {
    __shared__ char first[32768];
    __shared__ char second[second_bytes];
    first[0] = second[0] = 1;
}

CASE(too_much_static_shared) {
    // too_much_static_shared error: take 49153 bytes together, and nvcc refuses more than 49152
    two_tiles<16385><<<1, 1>>>();
}

CASE(static_shared_counts_against_the_opt_in) {
    cudaFuncSetAttribute(two_tiles<16384>, cudaFuncAttributeMaxDynamicSharedMemorySize, 120000);
    // static_shared_counts_against_the_opt_in error: and may have 117760
    two_tiles<16384><<<1, 1, 120000>>>();
}

CASE(launches_at_the_limits) {
    two_tiles<16384><<<1, 1>>>();
    cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    nothing<<<1, 1024, 60000>>>();
    nothing<<<dim3(1, 65535), dim3(1, 1, 1)>>>();
    bounded<<<1, 64>>>();
    REQUIRE(cudaGetLastError() == cudaSuccess);
}

CASE(destroyed_stream) {
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    cudaStreamDestroy(stream);
    // destroyed_stream error: has been destroyed [bad-launch]
    nothing<<<1, 1, 0, stream>>>();
}

CASE(repeats_are_folded) {
    for (int i = 0; i < 100; ++i) {
        // repeats_are_folded error: [bad-launch]
        nothing<<<0, 1>>>();
    }
}

CASE(double_free) {
    int* d_in = device_array(1);
    // double_free note: it was freed here
    cudaFree(d_in);
    // double_free error: d_in is freed a second time [bad-free]
    cudaFree(d_in);
}

CASE(free_of_host_memory) {
    // free_of_host_memory error: a pointer that CUDA did not allocate [bad-free]
    cudaFree(new int);
}

CASE(free_of_the_middle) {
    // free_of_the_middle error: a pointer into the middle
    cudaFree(device_array(4) + 1);
}

CASE(delete_of_managed) {
    int* values = nullptr;
    cudaMallocManaged(&values, 8);
    // delete_of_managed error: delete is given values, which is managed memory [bad-free]
    delete[] values;
}

CASE(wrong_free_of_pinned) {
    int* pinned = nullptr;
    cudaMallocHost(&pinned, 8);
    // wrong_free_of_pinned error: which is pinned memory [bad-free]
    // wrong_free_of_pinned says: free it with cudaFreeHost
    cudaFree(pinned);
}

CASE(harmless_frees) {
    REQUIRE(cudaFree(nullptr) == cudaSuccess);
    int* d_in = device_array(1);
    cudaDeviceReset();
    REQUIRE(cudaFree(d_in) == cudaErrorInvalidValue);
}
