// A launch that the device refuses.
#include "checks/explain/phrases.h"

namespace steps_sim {
namespace {

constexpr const char* check_advice =
    " A launch reports nothing by itself: check cudaGetLastError() after it.";

Report refusal(const Launch& launch, const std::string& reason) {
    return {"bad-launch", locate(launch.launched_at), text(launch.name, " does not run: ", reason)};
}

Report explain_block_size(const LaunchFault& fault) {
    const Launch& launch = *fault.launch;
    const bool flat = launch.block.y == 1 && launch.block.z == 1;
    Report report = refusal(launch, text("a block of ", shape_text(launch.block),
                                         flat ? "" : text(" = ", volume(launch.block)),
                                         " threads is over the limit of ", fault.limit));
    if (!flat) {
        return report.advise(
            text(
                "the limit is on x * y * z together. Use blocks such as 16 x 16, and more of them.",
                check_advice),
            lesson::two_dimensions);
    }
    if (volume(launch.grid) > 1 && volume(launch.grid) <= fault.limit) {
        return report.advise(
            text("are the arguments swapped? The order is <<<blocks, threads per block>>>.",
                 check_advice),
            lesson::many_blocks);
    }
    return report.advise(
        text("use several smaller blocks: <<<(n + 255) / 256, 256>>>.", check_advice),
        lesson::many_blocks);
}

Report explain_variable_as_argument(const Launch& launch, const Parameter& parameter) {
    const std::string name = name_of(*nearest_allocation(parameter.pointer));
    return Report("host-pointer", locate(launch.launched_at),
                  text("the host passes ", name, " as ", parameter.name,
                       ", but it does not know that variable's address on the device"))
        .advise(text("use ", name,
                     " by name inside the kernel, or get its address with cudaGetSymbolAddress."),
                lesson::shared_memory);
}

}  // namespace

Report explain(const LaunchFault& fault) {
    using Cause = LaunchFault::Cause;
    const Launch& launch = *fault.launch;
    const std::string axis(1, "xyz"[fault.which % 3]);
    switch (fault.cause) {
        case Cause::no_configuration:
            return refusal(launch, "it is called like an ordinary function")
                .advise(text("launch a kernel with ", launch.name, "<<<blocks, threads>>>(...)."),
                        lesson::first_kernel);
        case Cause::empty_grid:
            return refusal(launch, text("its grid has ", shape_text(launch.grid), " blocks"))
                .advise(text("integer division rounds down, to 0 for a small size. Round up, as (n "
                             "+ threads - 1) "
                             "/ threads, and skip the launch when n is 0.",
                             check_advice),
                        lesson::many_blocks);
        case Cause::empty_block:
            return refusal(launch, text("its blocks have ", shape_text(launch.block), " threads"))
                .advise(
                    text("every dimension is at least 1, also one that is not used.", check_advice),
                    lesson::two_dimensions);
        case Cause::too_many_threads:
            return explain_block_size(fault);
        case Cause::block_dimension:
            return refusal(launch,
                           text("a block of ", shape_text(launch.block),
                                " threads is over the limit of ", fault.limit, " in ", axis))
                .advise(text("make x the long side of the block.", check_advice),
                        lesson::two_dimensions);
        case Cause::grid_dimension:
            return refusal(launch, text("a grid of ", shape_text(launch.grid),
                                        " blocks is over the limit of ", fault.limit, " in ", axis))
                .advise(text("a negative number of blocks becomes a huge one. If the size is "
                             "right, make x the long "
                             "side, or let each thread loop.",
                             check_advice),
                        lesson::grid_stride);
        case Cause::launch_bounds:
            return refusal(launch, text("a block of ", volume(launch.block),
                                        " threads is over its __launch_bounds__ of ", fault.limit))
                .advise(text("launch smaller blocks, or raise the bound.", check_advice),
                        lesson::many_blocks);
        case Cause::too_much_shared:
            return refusal(launch,
                           text("it asks for ", launch.dynamic_shared_bytes,
                                " bytes of dynamic shared memory, and may have ", fault.limit))
                .advise(text("use smaller tiles, or ask for more than 48 KiB first: "
                             "cudaFuncSetAttribute(kernel, "
                             "cudaFuncAttributeMaxDynamicSharedMemorySize, bytes).",
                             check_advice),
                        lesson::shared_memory);
        case Cause::too_much_static_shared:
            return Report("bad-launch", locate(launch.launched_at),
                          text("the __shared__ arrays of ", launch.name, " take ", fault.which,
                               " bytes together, and nvcc refuses more than ", fault.limit))
                .advise(
                    "use smaller tiles. Only an `extern __shared__` array can go beyond 48 KiB, "
                    "with cudaFuncSetAttribute.",
                    lesson::shared_memory);
        case Cause::too_many_to_cooperate:
            return refusal(launch, text("all of its ", volume(launch.grid),
                                        " blocks must run at once, and only ", fault.limit, " fit"))
                .advise(
                    "size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor, and let "
                    "each thread loop.",
                    lesson::reduction);
        case Cause::variable_as_argument:
            return explain_variable_as_argument(launch, launch.parameters[fault.which]);
        case Cause::bad_stream:
            break;
    }
    return refusal(launch, "its stream was never created, or has been destroyed")
        .advise(
            "create the stream with cudaStreamCreate. It is the launch's fourth argument, after "
            "the "
            "bytes of shared memory.",
            lesson::streams);
}

}  // namespace steps_sim
