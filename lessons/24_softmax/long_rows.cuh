// A row too long for one block's registers. Several blocks hold a part each, tell each other their
// summaries through global memory, and then finish their own parts.
#pragma once

#include "kernels.cuh"

constexpr int part_threads = 128;
constexpr int most_summary_floats = 3;
constexpr int line_bytes = 128;

// The more parts an SM holds, the more of them can be reading while others wait.
#if __CUDA_ARCH__ == 750
constexpr int parts_on_an_sm = 8;  // it has room for only 1024 threads
#else
constexpr int parts_on_an_sm = 9;
#endif

// A float in the low half, and a 1 above it to say that it has arrived. One store writes both.
using Letter = unsigned long long;

template <typename Summary>
__device__ void post_summary(volatile Letter* letters, Summary summary) {
    unsigned words[sizeof(Summary) / 4];
    static_assert(sizeof words <= most_summary_floats * sizeof(float));
    memcpy(words, &summary, sizeof summary);
#pragma unroll
    for (const unsigned word : words) {
        *letters++ = Letter{1} << 32 | word;
    }
}

template <typename Summary>
__device__ Summary wait_for_summary(const volatile Letter* letters) {
    constexpr int count = sizeof(Summary) / 4;
    unsigned words[count];
    bool whole = false;
    while (!whole) {
        whole = true;
#pragma unroll
        for (int i = 0; i < count; ++i) {
            const Letter letter = letters[i];
            words[i] = static_cast<unsigned>(letter);
            whole &= letter >> 32 != 0;
        }
    }
    Summary summary;
    memcpy(&summary, words, sizeof summary);
    return summary;
}

// Asks for a row to be brought into the L2 cache, which keeps the memory busy while blocks wait.
template <typename T>
__device__ void prefetch_row(const T* row, int cols, int member, int members) {
    constexpr int line = line_bytes / sizeof(T);
    for (int col = member * line; col < cols; col += members * line) {
        asm volatile("prefetch.global.L2 [%0];" ::"l"(row + col));
    }
}

// `letters` starts as zeros, and the first counts the blocks that have started. Parts are handed
// out on arrival, so only the newest row can be waiting for a block that has not. All the `parts`
// blocks of one row must fit on the GPU at once.
template <typename Op, typename T>
__global__ void __launch_bounds__(part_threads, parts_on_an_sm)
    rows_in_parts(Op op, Table<T> table, int parts, int rows_ahead, Letter* letters) {
    using Summary = typename Op::Summary;
    __shared__ unsigned ticket;
    __shared__ Summary of_row;
    if (threadIdx.x == 0) {
        ticket = static_cast<unsigned>(atomicAdd(letters, 1));
    }
    __syncthreads();  // the ticket has come
    const int row = static_cast<int>(ticket / parts);
    const int part = static_cast<int>(ticket % parts);
    const int member = part * part_threads + static_cast<int>(threadIdx.x);
    const size_t start = static_cast<size_t>(row) * table.cols;

    const Share<T, line_bytes> share(table.in + start, table.cols, member, parts * part_threads);
    if (rows_ahead < table.rows - row) {
        prefetch_row(table.in + start + static_cast<size_t>(rows_ahead) * table.cols, table.cols,
                     member, parts * part_threads);
    }
    const Summary of_part = merge_team<Op>(Op::of_all(share));

    if (threadIdx.x < 32) {
        Letter* row_letters = letters + 1 + static_cast<size_t>(row) * parts * most_summary_floats;
        if (threadIdx.x == 0) {
            post_summary(row_letters + part * most_summary_floats, of_part);
        }
        Summary summary = Op::nothing();
        for (int other = threadIdx.x; other < parts; other += 32) {
            summary = Op::merge(
                summary, wait_for_summary<Summary>(row_letters + other * most_summary_floats));
        }
        summary = merge_lanes<Op>(summary, 32);
        if (threadIdx.x == 0) {
            of_row = summary;
        }
    }
    __syncthreads();  // every part has been heard from
    share.finish(table.out + start, op, of_row);
}
