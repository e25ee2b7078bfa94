// A kernel's attributes and occupancy. Registers are not modelled: they never limit a launch.
#include "api/kernels.h"

#include <map>

#include "api/status.h"
#include "runtime/device.h"

namespace steps_sim {
namespace {

constexpr int nominal_registers = 32;

template <class Body>
cudaError_t kernel_call(const void* kernel, Body body) {
    return device_call([&] {
        KernelFacts* facts = facts_of_function(kernel);
        return facts == nullptr ? cudaErrorInvalidDeviceFunction : body(*facts);
    });
}

int most_threads(const KernelFacts& facts) {
    return static_cast<int>(facts.max_threads != 0 ? facts.max_threads : device::threads_per_block);
}

int blocks_per_sm(const KernelFacts& facts, int threads, size_t dynamic_shared_bytes) {
    if (threads > most_threads(facts) || dynamic_shared_bytes > facts.most_dynamic_shared()) {
        return 0;
    }
    return static_cast<int>(
        device::resident_blocks_per_sm(threads, facts.static_shared_bytes + dynamic_shared_bytes));
}

}  // namespace

size_t KernelFacts::most_dynamic_shared() const {
    const size_t taken = std::min(static_shared_bytes, device::shared_per_block);
    // The limit may have been granted before the static arrays were known.
    return std::min(dynamic_shared_limit.value_or(device::shared_per_block - taken),
                    device::shared_per_block_opt_in - taken);
}

KernelFacts& facts_of(const KernelCall& call) {
    static auto& known = *new std::map<decltype(call.run_thread), KernelFacts>;
    KernelFacts& facts = known[call.run_thread];
    facts.max_threads = call.max_threads;
    return facts;
}

cudaError_t best_block_size(int* grid_size, int* block_size, const void* kernel,
                            size_t (*shared_bytes_for)(void*, int), void* context,
                            int block_size_limit) {
    return kernel_call(kernel, [&](const KernelFacts& facts) {
        const auto blocks_of = [&](int threads) {
            return blocks_per_sm(facts, threads, shared_bytes_for(context, threads));
        };
        const int warp = device::warp_size;
        const int limit = block_size_limit > 0 ? std::min(block_size_limit, most_threads(facts))
                                               : most_threads(facts);
        int best = limit;
        for (int threads = (limit - 1) / warp * warp; threads > 0; threads -= warp) {
            if (threads * blocks_of(threads) > best * blocks_of(best)) {
                best = threads;
            }
        }
        const cudaError_t status = answer(block_size, best);
        return status != cudaSuccess ? status
                                     : answer(grid_size, blocks_of(best) * device::sm_count);
    });
}

}  // namespace steps_sim

using namespace steps_sim;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
    return kernel_call(kernel, [&](const KernelFacts& facts) {
        cudaFuncAttributes known{};
        known.sharedSizeBytes = facts.static_shared_bytes;
        known.maxThreadsPerBlock = most_threads(facts);
        known.numRegs = nominal_registers;
        known.ptxVersion = known.binaryVersion = 80;
        known.maxDynamicSharedSizeBytes = static_cast<int>(facts.most_dynamic_shared());
        known.preferredShmemCarveout = facts.carveout;
        return answer(attributes, known);
    });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
    return kernel_call(kernel, [&](KernelFacts& facts) {
        if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
            facts.static_shared_bytes + value <= device::shared_per_block_opt_in) {
            facts.dynamic_shared_limit = value;
            return cudaSuccess;
        }
        if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout && value >= -1 &&
            value <= 100) {
            facts.carveout = value;
            return cudaSuccess;
        }
        return cudaErrorInvalidValue;
    });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*preference*/) {
    return kernel_call(kernel, [](const KernelFacts&) { return cudaSuccess; });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t shared_bytes) {
    return kernel_call(kernel, [&](const KernelFacts& facts) {
        return block_size <= 0 ? cudaErrorInvalidValue
                               : answer(blocks, blocks_per_sm(facts, block_size, shared_bytes));
    });
}
