// out-of-bounds, host-pointer, device-pointer, misaligned and use-after-free.
#include <memory>

#include "cases.cuh"

__global__ void store_up_to(int* out, int last) {
    const int i = global_index();
    if (i <= last) {
        // spare_threads error: thread 36 of block 1 writes element 100 of d_out, which holds 100
        // one_too_many error: [out-of-bounds]
        // member_buffer error: element 8 of second_, which holds 8
        // one_line_function error: element 4 of small, which holds 4
        // count_for_bytes error: element 25 of d_out
        // host_array error: writes host memory through the parameter out [host-pointer]
        // null_pointer error: out, which is a null pointer [host-pointer]
        // unset_pointer error: out, which points to no memory at all [host-pointer]
        // freed_buffer error: writes d_out, which has been freed [use-after-free]
        out[i] = i;
    }
}

CASE(spare_threads) {
    int* d_out = nullptr;
    // spare_threads note: d_out was allocated here (400 bytes)
    cudaMalloc(reinterpret_cast<void**>(&d_out), 100 * sizeof(int));
    // spare_threads note: this launch has 128 threads; 28 of them go past the end
    // spare_threads says: `if (i < n)`. See lessons/03_multi_block.
    store_up_to<<<2, 64>>>(d_out, 1000);
    REQUIRE(cudaGetLastError() == cudaSuccess);
    REQUIRE(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}

struct Owner {
    explicit Owner(size_t bytes) { cudaMalloc(std::addressof(values), bytes); }
    int* values = nullptr;
};

struct Pair {
    // clang-format off
    Pair() : first(16),
             second_(32) {}
    // clang-format on
    Owner first, second_;
};

CASE(member_buffer) {
    const Pair pair;
    store_up_to<<<1, 32>>>(pair.second_.values, 8);
}

// clang-format off
void overrun(int last) { const Owner small(16); store_up_to<<<1, 32>>>(small.values, last); }
// clang-format on

CASE(one_line_function) {
    overrun(4);
}

__global__ void copy_one(const int* whole, int* half, int i) {
    // two_parameters_in_one_buffer error: reads element 16 of whole, which holds 16
    *half = whole[i];
}

CASE(two_parameters_in_one_buffer) {
    const Owner nameless[] = {Owner(64)};
    copy_one<<<1, 1>>>(nameless[0].values, nameless[0].values + 8, 16);
}

CASE(one_too_many) {
    // one_too_many says: not `i <= n`
    store_up_to<<<2, 64>>>(device_array(100), 100);
}

CASE(last_element) {
    int* out = device_array(100);
    store_up_to<<<2, 64>>>(out, 99);
    REQUIRE(fetch(out + 99) == 99);
}

CASE(count_for_bytes) {
    int* d_out = nullptr;
    // count_for_bytes says: cudaMalloc counts bytes
    cudaMalloc(&d_out, 100);
    store_up_to<<<2, 64>>>(d_out, 99);
}

CASE(host_array) {
    int values[8] = {};
    // host_array note: its value was passed here
    store_up_to<<<1, 8>>>(values, 7);
    REQUIRE(values[7] == 0);
}

CASE(null_pointer) {
    store_up_to<<<1, 8>>>(nullptr, 7);
}

CASE(unset_pointer) {
    store_up_to<<<1, 8>>>(reinterpret_cast<int*>(0x123456789000), 7);
}

CASE(freed_buffer) {
    int* d_out = device_array(8);
    // freed_buffer note: it was freed here
    cudaFree(d_out);
    device_array(8);
    store_up_to<<<1, 8>>>(d_out, 7);
}

CASE(pinned_and_registered_memory) {
    int* pinned = nullptr;
    static int registered[8];
    cudaMallocHost(&pinned, sizeof registered);
    cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped);
    store_up_to<<<1, 8>>>(pinned, 7);
    store_up_to<<<1, 8>>>(registered, 7);
    cudaDeviceSynchronize();
    REQUIRE(pinned[7] == 7 && registered[7] == 7);
}

__global__ void read_at(const int* in, long long offset, int* out) {
    // before_the_start error: thread 0 of block 0 reads element -1 of d_in, before its start
    // wild_index error: far outside every buffer [out-of-bounds]
    out[threadIdx.x] = in[threadIdx.x + offset];
}

CASE(before_the_start) {
    const int* d_in = device_array(8);
    read_at<<<1, 8>>>(d_in, -1, device_array(8));
}

CASE(wild_index) {
    read_at<<<1, 8>>>(device_array(8), 0xffffffffLL, device_array(8));
}

__global__ void fill_matrix(int* out, unsigned columns) {
    // no_guard_in_2d error: thread (0, 3) of block 0 writes element 12
    out[threadIdx.y * columns + threadIdx.x] = 1;
}

CASE(no_guard_in_2d) {
    // no_guard_in_2d says: guard both coordinates
    fill_matrix<<<1, dim3(4, 4)>>>(device_array(12), 4);
}

__global__ void use_dynamic_shared(int* out) {
    extern __shared__ int cells[];
    // no_dynamic_size error: which holds 0 elements [out-of-bounds]
    // dynamic_size_in_elements error: element 8 of cells
    cells[threadIdx.x] = 5;
    out[threadIdx.x] = cells[threadIdx.x];
}

CASE(no_dynamic_size) {
    // no_dynamic_size note: gives each block 0 bytes
    use_dynamic_shared<<<1, 32>>>(device_array(32));
}

CASE(dynamic_size_in_elements) {
    // dynamic_size_in_elements says: third argument counts bytes
    use_dynamic_shared<<<1, 32, 32>>>(device_array(32));
}

CASE(dynamic_size_changes) {
    int* out = device_array(64);
    use_dynamic_shared<<<1, 8, 8 * sizeof(int)>>>(out);
    use_dynamic_shared<<<1, 64, 64 * sizeof(int)>>>(out);
    REQUIRE(fetch(out + 63) == 5);
}

__global__ void index_arrays(int* out, int in_local, int in_row, int in_tile) {
    const int local[4] = {1, 2, 3, 4};
    __shared__ int tile[4][4];
    for (int i = 0; i < 16; ++i) {
        tile[0][i] = i;
    }
    // local_array error: uses index 4 in an array of 4 [out-of-bounds]
    *out = local[in_local];
    // past_a_row warning: uses index 5 in an array of 4 [out-of-bounds]
    // past_a_tile error: element 16 of tile, which holds 16
    *out += tile[in_tile][in_row];
}

CASE(local_array) {
    index_arrays<<<1, 1>>>(device_array(1), 4, 0, 0);
}

CASE(past_a_row) {
    index_arrays<<<1, 1>>>(device_array(1), 0, 5, 1);
}

CASE(past_a_tile) {
    index_arrays<<<1, 1>>>(device_array(1), 0, 0, 4);
}

CASE(flat_index_of_a_tile) {
    int* out = device_array(1);
    index_arrays<<<1, 1>>>(out, 3, 3, 3);
    REQUIRE(fetch(out) == 19);
}

int host_scale = 3;
__device__ int device_table[4] = {1, 2, 3, 4};

struct View {
    const int* data;
};

__global__ void use_host_global(int* out) {
    // host_global error: reads host memory [host-pointer]
    *out = *View{&host_scale}.data;
}

CASE(host_global) {
    // host_global says: the host's global variables
    use_host_global<<<1, 1>>>(device_array(1));
}

__global__ void use_view(View view, int* out) {
    // host_pointer_in_struct error: [host-pointer]
    *out = view.data[0] + "text"[0] + device_table[3];
}

CASE(host_pointer_in_struct) {
    // host_pointer_in_struct says: a pointer inside a struct
    use_view<<<1, 1>>>({new int(1)}, device_array(1));
}

CASE(device_pointer_in_struct) {
    int* out = device_array(1);
    use_view<<<1, 1>>>({device_array(1, 7)}, out);
    REQUIRE(fetch(out) == 7 + 't' + 4);
}

CASE(variable_as_argument) {
    // variable_as_argument error: the host passes device_table as out
    store_up_to<<<1, 4>>>(device_table, 3);
}

CASE(variable_by_its_address) {
    int* table = nullptr;
    cudaGetSymbolAddress(reinterpret_cast<void**>(&table), device_table);
    store_up_to<<<1, 4>>>(table, 3);
    REQUIRE(fetch(table + 3) == 3);
}

CASE(host_reads_device_memory) {
    const int* d_sum = device_array(1);
    // host_reads_device_memory error: the host reads d_sum, which is device memory [device-pointer]
    printf("%d\n", *d_sum);
}

CASE(host_memcpy_to_device_memory) {
    int* d_in = device_array(64);
    const int values[64] = {};
    // host_memcpy_to_device_memory error: the host writes element 0 of d_in
    memcpy(d_in, values, sizeof values);
}

CASE(allocation_into_device_memory) {
    int** d_rows = nullptr;
    cudaMalloc(&d_rows, sizeof(int*));
    // allocation_into_device_memory error: the host writes d_rows, which is device memory
    cudaMalloc(&d_rows[0], sizeof(int));
}

CASE(file_read_into_device_memory) {
    int* d_in = device_array(4);
    // file_read_into_device_memory error: [device-pointer]
    REQUIRE(fread(d_in, sizeof(int), 4, fopen("/dev/zero", "r")) == 4);
}

CASE(host_reads_device_variable) {
    // host_reads_device_variable error: device_table, which lives on the device [device-pointer]
    printf("%d\n", View{device_table}.data[0]);
}

CASE(host_overruns_managed) {
    int* values = nullptr;
    cudaMallocManaged(&values, 8);
    // host_overruns_managed error: the host writes element 2 of values, which holds 2
    values[2] = 1;
}

CASE(host_uses_freed_managed) {
    int* values = nullptr;
    cudaMallocManaged(&values, 8);
    cudaFree(values);
    // host_uses_freed_managed error: [use-after-free]
    values[0] = 1;
}

__global__ void load_vector(const float* in, int offset, float* out) {
    // misaligned_vector error: byte 4 of d_in as a value that must start at a multiple of 16
    const float4 four = *reinterpret_cast<const float4*>(in + offset);
    *out = four.x + four.w;
}

CASE(misaligned_vector) {
    const float* d_in = device_array<float>(8);
    load_vector<<<1, 1>>>(d_in, 1, device_array<float>(1));
    REQUIRE(cudaDeviceSynchronize() == cudaErrorMisalignedAddress);
}

CASE(aligned_vector) {
    float* out = device_array<float>(1);
    load_vector<<<1, 1>>>(device_array<float>(8, 0, 1), 4, out);
    REQUIRE(fetch(out) == 11);
}

__global__ void use_heap(int* out, int frees) {
    int* own = static_cast<int*>(malloc(2 * sizeof(int)));
    own[1] = global_index();
    out[global_index()] = own[1];
    for (int i = 0; i < frees; ++i) {
        // kernel_frees_twice error: [bad-free]
        free(own);
    }
}

CASE(kernel_heap) {
    int* out = device_array(64);
    use_heap<<<2, 32>>>(out, 1);
    REQUIRE(fetch(out + 63) == 63);
}

CASE(kernel_frees_twice) {
    use_heap<<<1, 1>>>(device_array(1), 2);
}
