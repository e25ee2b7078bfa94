// Splitting k. Each slice of k gives a whole matrix of partial sums, and c is their total.
#pragma once

#include <steps/device_buffer.h>

#include <cstddef>

struct Range {
    int begin;
    int end;
};

// Cuts `count` things into gridDim.y slices, as equal as they can be, and gives this block's.
__device__ inline Range my_slice(int count) {
    const int slice = static_cast<int>(blockIdx.y);
    const int each = count / static_cast<int>(gridDim.y);
    const int extra = count % static_cast<int>(gridDim.y);  // the first few take one more
    return {slice * each + min(slice, extra), (slice + 1) * each + min(slice + 1, extra)};
}

template <typename T>
__global__ void add_slices(const float* partial, int slices, T* c, size_t elements) {
    const size_t i = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < elements) {
        float sum = 0;
#pragma unroll 8
        for (int slice = 0; slice < slices; ++slice) {
            sum += partial[slice * elements + i];
        }
        c[i] = sum;
    }
}

// Device memory that is kept from call to call, since cudaMalloc takes longer than a small product.
template <typename T>
class Workspace {
public:
    explicit Workspace(bool poisoned = false) : poisoned_(poisoned) {}

    T* with_room_for(size_t elements) {
        if (elements > buffer_.size()) {
            buffer_ = steps::DeviceBuffer<T>(elements);
            if (poisoned_) {
                buffer_.poison();
            }
        }
        return buffer_.data();
    }

private:
    bool poisoned_;
    steps::DeviceBuffer<T> buffer_{1};
};

inline float* partial_sums(size_t elements) {
    static Workspace<float> workspace;
    return workspace.with_room_for(elements);
}

// `launch(out)` must write the sums of slice s to out + s * elements.
template <typename T, typename Launch>
void launch_in_slices(int slices, T* c, size_t elements, Launch launch) {
    if (slices == 1) {
        launch(c);
    } else {
        float* partial = partial_sums(slices * elements);
        launch(partial);
        CUDA_CHECK(cudaGetLastError());
        const int threads = elements < 100'000 ? 128 : 512;  // few elements need many blocks
        add_slices<<<(elements + threads - 1) / threads, threads>>>(partial, slices, c, elements);
    }
    CUDA_CHECK(cudaGetLastError());
}
