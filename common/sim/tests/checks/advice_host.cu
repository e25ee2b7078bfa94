// The help for the host's calls, followed.
#include "advice.cuh"

constexpr cudaMemcpyKind up = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind down = cudaMemcpyDeviceToHost;

int values[16];
__device__ int table[16];

// ---- Copies ----

ADVICE(wrong_kind, "say cudaMemcpyDeviceToHost") {
    cudaMemcpy(values, device_array(16), sizeof values, either(up, down));
}

ADVICE(address_of_pointer, "d_x, not &d_x") {
    int* to = device_array(16);
    cudaMemcpy(repaired ? static_cast<void*>(to) : static_cast<void*>(&to), values, sizeof(int),
               up);
}

ADVICE(kind_and_size_swapped, "the order is destination, source, bytes, kind") {
    cudaMemcpy(device_array(16), values, either<size_t>(up, sizeof values),
               repaired ? up : static_cast<cudaMemcpyKind>(sizeof(int) + 1));
}

ADVICE(copy_too_long, "both sizes count bytes") {
    cudaMemcpy(unwritten(either<size_t>(16, sizeof values)), values, sizeof values, up);
}

ADVICE(last_piece_too_long, "The last piece of a buffer may be shorter") {
    cudaMemcpy(device_array(12) + 8, values, either(8, 4) * sizeof(int), up);
}

ADVICE(host_array_too_short, "make the host's array as large as the copy") {
    void* to = malloc(either<size_t>(16, sizeof values));
    cudaMemcpy(to, device_array(16), sizeof values, down);
    free(to);
}

ADVICE(copy_to_null, "allocate it first") {
    cudaMemcpy(repaired ? device_array(16) : nullptr, values, sizeof values, up);
}

ADVICE(pitch_in_elements, "all count bytes") {
    cudaMemcpy2D(device_array(16), 32, values, either(8, 32), 32, 2, up);
}

ADVICE(address_of_symbol, "pass the variable itself") {
    if (repaired) {
        cudaMemcpyToSymbol(table, values, sizeof values);
    } else {
        cudaMemcpyToSymbol(&table, values, sizeof values);
    }
}

int* address_of_table() {
    void* address = table;
    if (repaired) {
        cudaGetSymbolAddress(&address, table);
    }
    return static_cast<int*>(address);
}

ADVICE(symbol_as_pointer, "cudaGetSymbolAddress") {
    cudaMemcpy(address_of_table(), values, sizeof values, up);
}

ADVICE(symbol_as_argument, "cudaGetSymbolAddress") {
    number<<<1, 16>>>(address_of_table(), 16);
}

ADVICE(fill_of_host_memory, "pass the pointer that cudaMalloc gave") {
    cudaMemset(repaired ? device_array(16) : values, 0, sizeof values);
}

ADVICE(fill_with_float, "on the host and copy it") {
    const float half[1] = {0.5F};
    auto* to = unwritten<float>(sizeof half);
    REQUIRE((repaired ? cudaMemcpy(to, half, sizeof half, up)
                      : cudaMemsetAsync(to, 0.5F, sizeof half)) == cudaSuccess);
}

ADVICE(fill_arguments_swapped, "the value of one byte, and a count of bytes") {
    cudaMemset(device_array(100), either(400, 0), either(0, 400));
}

// ---- The host's own accesses, and freeing ----

ADVICE(host_reads_device, "move the data with cudaMemcpy") {
    const int* on_device = device_array(1);
    values[0] = repaired ? fetch(on_device) : *on_device;
}

ADVICE(host_reads_variable, "cudaMemcpyFromSymbol") {
    if (repaired) {
        cudaMemcpyFromSymbol(values, table, sizeof(int));
    } else {
        values[0] = *address_of_table();
    }
}

ADVICE(host_overruns, "check the loop's bound") {
    managed(8)[either(8, 7)] = 1;
}

ADVICE(copy_after_free, "only after its last use") {
    int* from = device_array(16);
    cudaFree(repaired ? nullptr : from);
    cudaMemcpy(values, from, sizeof values, down);
}

ADVICE(foreign_free, "memory from malloc goes back with free") {
    void* block = malloc(4);
    cudaFree(repaired ? nullptr : block);
    free(block);
}

ADVICE(double_free, "one owner") {
    int* buffer = device_array(1);
    cudaFree(buffer);
    cudaFree(repaired ? nullptr : buffer);
}

ADVICE(free_of_variable, "is never freed") {
    cudaFree(repaired ? nullptr : address_of_table());
}

ADVICE(free_of_middle, "keep the pointer that the allocation gave") {
    cudaFree(device_array(8) + either(4, 0));
}

ADVICE(wrong_free, "free it with cudaFreeHost") {
    void* pinned = nullptr;
    cudaMallocHost(&pinned, 4);
    either(cudaFree, cudaFreeHost)(pinned);
}

// ---- Launches ----

__global__ void __launch_bounds__(128) bounded() {}
__global__ void idle() {}

ADVICE(square_block, "16 x 16") {
    idle<<<either(dim3(1), dim3(4, 4)), either(dim3(64, 64), dim3(16, 16))>>>();
}

ADVICE(shape_swapped, "are the arguments swapped?") {
    idle<<<either(32, 1100), either(1100, 32)>>>();
}

ADVICE(one_large_block, "several smaller blocks") {
    idle<<<either(1, (2000 + 255) / 256), either(2000, 256)>>>();
}

ADVICE(no_blocks, "Round up") {
    idle<<<either(8 / 32, (8 + 31) / 32), 32>>>();
}

ADVICE(unused_dimension_is_zero, "every dimension is at least 1") {
    idle<<<1, dim3(8, 8, either(0, 1))>>>();
}

ADVICE(deep_block, "make x the long side of the block") {
    idle<<<1, either(dim3(1, 1, 128), dim3(128))>>>();
}

ADVICE(tall_grid, "make x the long side, or let each thread loop") {
    idle<<<either(dim3(1, 70000), dim3(70000)), 1>>>();
}

ADVICE(over_launch_bounds, "launch smaller blocks") {
    bounded<<<1, either(256, 128)>>>();
}

ADVICE(much_shared_memory, "cudaFuncSetAttribute") {
    if (repaired) {
        cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    }
    idle<<<1, 1, 60000>>>();
}

template <int side>
__global__ void two_tiles() {
    __shared__ float a[side][side];
    __shared__ float b[side][side];
    a[0][0] = b[0][0] = 1;
}

ADVICE(large_tiles, "use smaller tiles. Only") {
    either(two_tiles<96>, two_tiles<64>)<<<1, 1>>>();
}

ADVICE(plain_call, "<<<blocks, threads>>>") {
    void (*const kernel)() = idle;
    if (repaired) {
        kernel<<<1, 1>>>();
    } else {
        kernel();
    }
}

// ---- Streams ----

cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, flags);
    return stream;
}

cudaEvent_t mark(cudaStream_t stream) {
    cudaEvent_t event = nullptr;
    cudaEventCreate(&event);
    cudaEventRecord(event, stream);
    return event;
}

void order_if_repaired(cudaStream_t first, cudaStream_t second) {
    if (repaired) {
        cudaStreamWaitEvent(second, mark(first));
    }
}

ADVICE(destroyed_stream, "create the stream") {
    cudaStream_t stream = new_stream();
    cudaStreamDestroy(stream);
    idle<<<1, 1, 0, repaired ? new_stream() : stream>>>();
}

void read_result_of(cudaStream_t stream) {
    int* out = managed(8);
    number<<<1, 8, 0, stream>>>(out, 8);
    if (repaired) {
        REQUIRE((stream != nullptr ? cudaStreamSynchronize(stream) : cudaDeviceSynchronize()) ==
                cudaSuccess);
    }
    values[0] = out[0];
}

ADVICE(host_before_kernel, "Call cudaDeviceSynchronize()") {
    read_result_of(nullptr);
}

ADVICE(host_before_stream, "Call cudaStreamSynchronize") {
    read_result_of(new_stream());
}

void pass_between(cudaStream_t first, cudaStream_t second) {
    int* middle = device_array(8);
    int* out = device_array(8);
    number<<<1, 8, 0, first>>>(middle, 8);
    order_if_repaired(first, second);
    copy<<<1, 8, 0, second>>>(out, middle);
}

ADVICE(two_streams, "streams do not wait for each other") {
    pass_between(new_stream(), new_stream());
}

ADVICE(non_blocking_stream, "the default stream and a non-blocking stream") {
    pass_between(nullptr, new_stream(cudaStreamNonBlocking));
}

ADVICE(upload_overtaken, "Upload with cudaMemcpyAsync in that same stream") {
    static int many[1 << 16];
    int* out = device_array(8);
    int* in = unwritten(sizeof many);
    cudaStream_t stream = new_stream(cudaStreamNonBlocking);
    REQUIRE((repaired ? cudaMemcpyAsync(in, many, sizeof many, up, stream)
                      : cudaMemcpy(in, many, sizeof many, up)) == cudaSuccess);
    copy<<<1, 8, 0, stream>>>(out, in);
}

ADVICE(used_before_allocation, "stream-ordered memory") {
    cudaStream_t first = new_stream();
    cudaStream_t second = new_stream();
    int* out = nullptr;
    cudaMallocAsync(&out, sizeof values, first);
    order_if_repaired(first, second);
    number<<<1, 8, 0, second>>>(out, 8);
}

ADVICE(freed_before_use, "stream-ordered memory") {
    cudaStream_t first = new_stream();
    cudaStream_t second = new_stream();
    int* out = nullptr;
    cudaMallocAsync(&out, sizeof values, first);
    number<<<1, 8, 0, first>>>(out, 8);
    cudaFreeAsync(out, either(second, first));
}

ADVICE(early_timing, "Call cudaEventSynchronize") {
    cudaEvent_t start = mark(nullptr);
    idle<<<1, 1>>>();
    cudaEvent_t stop = mark(nullptr);
    if (repaired) {
        cudaEventSynchronize(stop);
    }
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, stop);
}

__global__ void greet() {
    printf("hello\n");
}

ADVICE(lost_output, "appears only when the host waits") {
    greet<<<1, 1>>>();
    if (repaired) {
        cudaDeviceSynchronize();
    }
}

// ---- Captures ----

cudaStream_t begin_capture(cudaStream_t stream = new_stream()) {
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    return stream;
}

void end_capture(cudaStream_t stream) {
    cudaGraph_t graph = nullptr;
    REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess || !repaired);
}

ADVICE(allocation_in_capture, "before cudaStreamBeginCapture") {
    void* buffer = nullptr;
    if (repaired) {
        cudaMalloc(&buffer, 4);
    }
    cudaStream_t stream = begin_capture();
    if (!repaired) {
        cudaMalloc(&buffer, 4);
    }
    end_capture(stream);
}

ADVICE(default_stream_captured, "make a stream") {
    end_capture(begin_capture(repaired ? new_stream() : nullptr));
}

ADVICE(launch_without_stream, "name the captured stream") {
    cudaStream_t stream = begin_capture();
    idle<<<1, 1, 0, repaired ? stream : nullptr>>>();
    end_capture(stream);
}

ADVICE(timing_inside_capture, "record the event outside the capture") {
    cudaStream_t stream = begin_capture();
    cudaEvent_t inside = mark(stream);
    end_capture(stream);
    cudaEventSynchronize(repaired ? mark(stream) : inside);
}

ADVICE(event_from_outside, "before the capture begins") {
    cudaStream_t stream = new_stream();
    cudaEvent_t outside = mark(new_stream());
    if (!repaired) {
        begin_capture(stream);
    }
    cudaStreamWaitEvent(stream, outside);
    end_capture(repaired ? begin_capture(stream) : stream);
}

ADVICE(fork_without_join, "make the first stream wait") {
    cudaStream_t second = new_stream();
    cudaStream_t first = begin_capture();
    cudaStreamWaitEvent(second, mark(first));
    idle<<<1, 1, 0, second>>>();
    order_if_repaired(second, first);
    end_capture(first);
}

ADVICE(other_stream_ends, "the stream that began the capture") {
    cudaStream_t second = new_stream();
    cudaStream_t first = begin_capture();
    cudaStreamWaitEvent(second, mark(first));
    end_capture(either(second, first));
}
