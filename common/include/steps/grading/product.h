// Checks an answer that multiplies matrices.
#pragma once

#include <vector>

#include "device.h"

namespace steps::grading {

// `launch(a, b, c)` must set c (m x n) to a (m x k) times b (k x n). The values are small
// multiples of 1/64, so the sums are exact in any order.
template <typename Launch>
void check_product(int m, int n, int k, Launch launch) {
    begin_case("m = %d, n = %d, k = %d", m, n, k);
    const Shape shape = {m, n};
    const std::vector<float> a = varied_values<float>(Shape{m, k}.count(), 1, 4);
    const std::vector<float> b = varied_values<float>(Shape{k, n}.count(), 1, 4);
    const DeviceBuffer<float> d_a(a);
    const DeviceBuffer<float> d_b(b);
    Output<float> d_c(shape.count());
    launch(d_a.data(), d_b.data(), d_c.data());
    d_c.expect("c", matrix_product(a, b, shape), shape);
}

}  // namespace steps::grading
