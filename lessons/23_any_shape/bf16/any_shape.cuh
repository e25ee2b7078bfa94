// The lesson's rule, for bf16 on Hopper: the same estimate, with other tiles and other costs.
#pragma once

#include "../plan.h"
#include "../vectors.cuh"
#include "tiles.cuh"

namespace hopper {

using SliceLaunch = void (*)(const bf16* a, const bf16* bt, bf16* c, GemmShape shape, int slices);

template <int Rows, int Cols, int Stages>
constexpr Tile<SliceLaunch> bf16_tile(double cost) {
    return {Rows, Cols, cost, launch_any_tile<AnyTile<Rows, Cols, Stages>>};
}

// The costs and overheads are fitted to timings on an H100.
constexpr Tile<SliceLaunch> bf16_tiles[] = {
    bf16_tile<128, 256, 4>(1.00), bf16_tile<128, 192, 4>(1.04), bf16_tile<128, 128, 6>(1.17),
    bf16_tile<64, 128, 8>(1.62),  bf16_tile<64, 64, 12>(1.98),
};

constexpr Overheads bf16_overheads = {212, 17'700'000, 890, 128};

// k is a multiple of 8, and c's rows are n rounded up to one.
inline void launch_aligned(const bf16* a, const bf16* bt, bf16* c, GemmShape shape) {
    const int sms = count_sms();
    const Plan<SliceLaunch> plan =
        best_plan(bf16_tiles, bf16_overheads, shape.m, shape.n, shape.k, sms, sms);
    // If rows start within the L2 cache's lines, each box takes twice as many of those. Then it
    // pays for two blocks to share their loads, as in lesson 22.
    const bool large = plan.tile->cols >= 192 && plan.slices == 1 && shape.m > tile_rows;
    if (large && shape.k % box_cols != 0 && shape.n % 8 == 0) {
        launch_with_outboxes<wgmma_queued>(a, bt, c, shape);
    } else {
        plan.tile->launch(a, bt, c, shape, plan.slices);
    }
}

// Copies a matrix into one of another size, and fills what is left of that with zeros.
template <typename T>
__global__ void resize_matrix(MatrixView<const T> from, MatrixView<T> to) {
    const int row = static_cast<int>(blockIdx.x);
#pragma unroll 4
    for (int col = blockIdx.y * blockDim.x + threadIdx.x; col < to.cols;
         col += gridDim.y * blockDim.x) {
        to.at(row, col) = from.has(row, col) ? from.at(row, col) : T(0.0f);
    }
}

inline bf16* resized(MatrixView<const bf16> from, MatrixView<bf16> to) {
    const dim3 grid(to.rows, std::min(tiles_over(to.cols, 1024), 1024u));
    resize_matrix<<<grid, 128>>>(from, to);
    CUDA_CHECK(cudaGetLastError());
    return to.data;
}

// TMA needs rows that start at multiples of 16 bytes, so any others are copied into such rows.
inline void launch_any_shape(const bf16* a, const bf16* bt, bf16* c, GemmShape shape) {
    const auto [m, n, k] = shape;
    if (m == 1 || n == 1) {
        launch_matrix_times_vector(m == 1 ? bt : a, m == 1 ? a : bt, c, std::max(m, n), k);
        return;
    }
    static Workspace<bf16> wide_a, wide_bt;
    // compute-sanitizer's initcheck does not see TMA's stores. Here a NaN shows a missing one.
    static Workspace<bf16> wide_c(/*poisoned=*/true);
    const int wide_n = 8 * tiles_over(n, 8);
    const int wide_k = k % 8 == 0 ? k : box_cols * tiles_over(k, box_cols);
    const auto room = [](Workspace<bf16>& workspace, int rows, int cols) {
        return MatrixView<bf16>{workspace.with_room_for(static_cast<size_t>(rows) * cols), rows,
                                cols};
    };
    if (wide_k != k) {
        a = resized({a, m, k}, room(wide_a, m, wide_k));
        bt = resized({bt, n, k}, room(wide_bt, n, wide_k));
    }
    bf16* sums = wide_n == n ? c : room(wide_c, m, wide_n).data;
    launch_aligned(a, bt, sums, {m, n, wide_k});
    if (wide_n != n) {
        resized({sums, m, wide_n}, {c, m, n});
    }
}

}  // namespace hopper
