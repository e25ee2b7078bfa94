// Times the pipelined kernel with many shapes of tile, on your GPU and for your sizes:
//
//     ./learn run 20_tune -- 4096 4096 4096
#include "../19_tiled_matmul/reference.cuh"
#include "tuned.cuh"

#include <steps/gpu_timer.h>
#include <steps/sizes.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

struct Trial {
    std::string name;  // as tuned.cuh spells it
    TileChoice choice;
    void (*launch)(const float* a, const float* b, float* c, int m, int n, int k);
    float ms;
};

template <int Rows, int Cols, int Depth, int PatchRows, int PatchCols, int BlocksPerSm>
Trial trial() {
    using T = Tiling<Rows, Cols, Depth, PatchRows, PatchCols>;
    char name[80];
    std::snprintf(name, sizeof(name), "tile_choice<Tiling<%d, %d, %d, %d, %d>, %d>", Rows, Cols,
                  Depth, PatchRows, PatchCols, BlocksPerSm);
    return {name, tile_choice<T, BlocksPerSm>(0), with_views<launch_pipelined<T, BlocksPerSm>>, 0};
}

// Add your own. The compiler refuses a shape that does not divide up, or that needs over 48 KiB.
std::vector<Trial> all_trials() {
    return {
        trial<128, 256, 8, 16, 8, 1>(), trial<128, 256, 8, 8, 16, 1>(),
        trial<256, 128, 8, 16, 8, 1>(), trial<128, 128, 8, 16, 8, 2>(),
        trial<128, 128, 8, 8, 8, 2>(),  trial<128, 128, 8, 8, 8, 1>(),
        trial<128, 64, 16, 8, 8, 2>(),  trial<64, 128, 16, 8, 8, 2>(),
        trial<128, 64, 16, 8, 4, 2>(),  trial<64, 64, 16, 8, 4, 2>(),
        trial<64, 64, 16, 4, 4, 2>(),   trial<32, 32, 16, 4, 4, 4>(),
    };
}

float median_ms(RandomProduct& product, const MatmulRung& rung) {
    steps::GpuTimer timer;
    std::vector<float> times(9);
    for (float& ms : times) {
        timer.start();
        product.run(rung);
        ms = timer.stop_ms();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

// Any real GPU needs some microseconds for this. Where it takes milliseconds, as on a simulator, a
// large product would take hours, and its times would say nothing about tile shapes.
bool is_too_slow_to_tune(const Trial& t) {
    RandomProduct small(128, 128, 128);
    return median_ms(small, {t.name.c_str(), t.launch}) > 1.0F;
}

int main(int argc, char** argv) {
    const auto [m, n, k] =
        steps::read_sizes<int>(argc, argv, {{"m", 4096}, {"n", 4096}, {"k", 4096}});
    cudaDeviceProp gpu{};
    CUDA_CHECK(cudaGetDeviceProperties(&gpu, 0));
    std::vector<Trial> trials = all_trials();
    if (1.0 * m * n * k > 1e6 && is_too_slow_to_tune(trials.back())) {
        std::fprintf(stderr, "no usable GPU: tuning needs a real GPU's speed, and this is \"%s\"\n",
                     gpu.name);
        return steps::exit_no_gpu;
    }
    require_room_for_product(m, n, k);
    RandomProduct product(m, n, k);

    for (Trial& t : trials) {
        const MatmulRung rung = {t.name.c_str(), t.launch};
        if (!product.is_right(rung)) {  // this warms it up, too
            std::printf("%s is wrong\n", rung.name);
            return 1;
        }
        t.ms = median_ms(product, rung);
    }
    std::sort(trials.begin(), trials.end(),
              [](const Trial& x, const Trial& y) { return x.ms < y.ms; });

    const auto ms_per_element = [c = Result{nullptr, m, n}, sms = count_sms()](const Trial& t) {
        return t.ms / busiest_sm_elements(t.choice, c, sms);
    };
    std::printf("%s, m = %d, n = %d, k = %d\n%10s %8s  line for tuned.cuh\n", gpu.name, m, n, k,
                "ms", "TFLOP/s");
    for (const Trial& t : trials) {
        std::printf("%10.4f %8.2f  %s(%.2f),\n", t.ms, 2.0 * m * n * k / t.ms / 1e9, t.name.c_str(),
                    ms_per_element(t) / ms_per_element(trials.front()));
    }
    std::printf("ok: every shape's product matches the CPU\n");
    return 0;
}
