// From `<<<>>>` or cudaLaunchKernel to a running grid. Both leave a request here and then call the
// kernel as an ordinary function, whose rewritten body hands itself to launch().
#include <cstring>
#include <deque>
#include <memory>
#include <optional>

#include "api/kernels.h"
#include "api/status.h"
#include "api/streams.h"
#include "runtime/events.h"
#include "runtime/process.h"
#include "runtime/scheduler.h"
#include "runtime/settings.h"
#include "runtime/shared_memory.h"

namespace steps_sim {
namespace {

using LaunchCause = LaunchFault::Cause;

struct LaunchRequest {
    dim3 grid;
    dim3 block;
    size_t shared_bytes = 0;
    cudaStream_t stream = nullptr;
    bool cooperative = false;
    void** arguments = nullptr;     // in place of the ones that the kernel was called with
    cudaError_t* status = nullptr;  // for a caller that returns it
    KernelFacts** facts = nullptr;  // only asks which kernel this is
};

// A stack, since an argument of one launch may make another.
thread_local std::vector<LaunchRequest> launch_requests;

// Launched from inside a kernel. They run when their parent has ended.
std::deque<std::pair<Launch, KernelFacts*>> child_launches;

std::string next_name(const char*& names) {
    const size_t length = std::strcspn(names, ",");
    const size_t spaces = std::min(std::strspn(names, " "), length);
    std::string name(names + spaces, length - spaces);
    names += length + (names[length] == ',' ? 1 : 0);
    return name;
}

void copy_arguments(Launch& launch, const KernelCall& call, void** replacements) {
    constexpr size_t chunk = sizeof(Launch::Chunk);
    const char* names = call.parameter_names;
    size_t end = 0;
    for (size_t i = 0; i < call.argument_count; ++i) {
        const Argument& argument = call.arguments[i];
        const size_t alignment = std::clamp<size_t>(argument.size & -argument.size, 1, chunk);
        const size_t offset = (end + alignment - 1) / alignment * alignment;
        end = offset + argument.size;
        launch.argument_bytes.resize(end / chunk + 1);
        const void* value =
            i > 0 && replacements != nullptr ? replacements[i - 1] : argument.address;
        std::memcpy(reinterpret_cast<char*>(launch.argument_bytes.data()) + offset, value,
                    argument.size);
        if (i > 0) {
            Parameter parameter{next_name(names),           offset,
                                argument.pointee_size,      0,
                                argument.pointee_alignment, argument.is_scalar ? argument.size : 0};
            if (argument.pointee_size != 0) {
                std::memcpy(&parameter.pointer, value, sizeof parameter.pointer);
            }
            launch.parameters.push_back(std::move(parameter));
        }
    }
}

Launch make_launch(const KernelCall& call, const LaunchRequest& request) {
    Launch launch;
    launch.name = call.name;
    launch.signature = call.signature;
    launch.template_parameters = call.template_parameters;
    if (const char* library_call = take_library_mark()) {
        launch.name = library_call;
        launch.signature = "";
        launch.by_library = true;
    }
    launch.grid = request.grid;
    launch.block = request.block;
    launch.dynamic_shared_bytes = request.shared_bytes;
    launch.cooperative = request.cooperative;
    launch.launched_at = callers_of(capture_call_stack());  // the innermost frame is the kernel
    launch.run_thread = call.run_thread;
    launch.key = call.key;
    copy_arguments(launch, call, request.arguments);
    return launch;
}

std::optional<LaunchFault> fault_in_shape(const Launch& launch, const KernelFacts& facts) {
    const unsigned grid[] = {launch.grid.x, launch.grid.y, launch.grid.z};
    const unsigned block[] = {launch.block.x, launch.block.y, launch.block.z};
    for (size_t axis = 0; axis < 3; ++axis) {
        if (grid[axis] == 0 || block[axis] == 0) {
            return {{block[axis] == 0 ? LaunchCause::empty_block : LaunchCause::empty_grid, &launch,
                     0, axis}};
        }
    }
    if (static_cast<double>(block[0]) * block[1] * block[2] > device::threads_per_block) {
        return {{LaunchCause::too_many_threads, &launch, device::threads_per_block}};
    }
    for (size_t axis = 0; axis < 3; ++axis) {
        if (block[axis] > device::block_limits[axis]) {
            return {{LaunchCause::block_dimension, &launch, device::block_limits[axis], axis}};
        }
        if (grid[axis] > device::grid_limits[axis]) {
            return {{LaunchCause::grid_dimension, &launch, device::grid_limits[axis], axis}};
        }
    }
    if (facts.max_threads != 0 && volume(launch.block) > facts.max_threads) {
        return {{LaunchCause::launch_bounds, &launch, facts.max_threads}};
    }
    if (launch.dynamic_shared_bytes > facts.most_dynamic_shared()) {
        return {{LaunchCause::too_much_shared, &launch, facts.most_dynamic_shared()}};
    }
    if (launch.cooperative && volume(launch.grid) > resident_capacity(launch)) {
        return {{LaunchCause::too_many_to_cooperate, &launch, resident_capacity(launch)}};
    }
    return std::nullopt;
}

cudaError_t refuse_launch(const LaunchFault& fault) {
    emit(&Observer::on_launch_fault, fault);
    switch (fault.cause) {
        case LaunchCause::no_configuration:
            return cudaErrorMissingConfiguration;
        case LaunchCause::too_many_to_cooperate:
            return cudaErrorCooperativeLaunchTooLarge;
        case LaunchCause::bad_stream:
            return cudaErrorInvalidResourceHandle;
        default:
            return cudaErrorInvalidValue;
    }
}

// On the host, the name of a __device__ variable stands for a placeholder in host memory.
void check_for_variables(const Launch& launch) {
    for (size_t i = 0; i < launch.parameters.size(); ++i) {
        const Allocation* target = nearest_allocation(launch.parameters[i].pointer);
        if (target != nullptr && !target->address_known) {
            emit(&Observer::on_launch_fault,
                 LaunchFault{LaunchCause::variable_as_argument, &launch, 0, i});
            note_kernel_failure(cudaErrorIllegalAddress);
        }
    }
}

// How the runner tells whether a result comes from the kernels. A loop on the host may go on until
// one of them has done its work, hence the limit.
void skip_if_asked(Launch& launch) {
    static uint64_t skipped = 0;
    if (settings.skipped_launches == 0) {
        return;
    }
    if (++skipped > settings.skipped_launches) {
        stop_program();
    }
    launch.run_thread = [](void* const* /*arguments*/) {};
    launch.key = nullptr;
}

void run_one(Launch& launch, KernelFacts& facts, Stream& stream) {
    skip_if_asked(launch);
    Operation request;
    request.name = launch.name;
    request.issued_at = launch.launched_at;
    Operation& operation = begin_operation(stream, request);
    launch.operation = &operation;
    note_kernel_failure(run_grid(launch));
    operation.last_tick = current_tick;

    // Only now is it known how much static shared memory the kernel has.
    facts.static_shared_bytes = std::max(facts.static_shared_bytes, end_shared_memory());
    if (facts.static_shared_bytes > device::shared_per_block) {
        record_status(refuse_launch({LaunchCause::too_much_static_shared, &launch,
                                     device::shared_per_block, facts.static_shared_bytes}));
    } else if (launch.dynamic_shared_bytes > facts.most_dynamic_shared()) {
        record_status(
            refuse_launch({LaunchCause::too_much_shared, &launch, facts.most_dynamic_shared()}));
    }
}

void run_with_children(Launch& launch, KernelFacts& facts, Stream& stream) {
    run_one(launch, facts, stream);
    while (!child_launches.empty()) {
        auto [child, child_facts] = std::move(child_launches.front());
        child_launches.pop_front();
        if (!device_has_failed()) {
            run_one(child, *child_facts, stream);
        }
    }
}

cudaError_t start(const KernelCall& call, const LaunchRequest& request) {
    const auto launch = std::make_shared<Launch>(make_launch(call, request));
    KernelFacts* facts = &facts_of(call);
    if (const std::optional<LaunchFault> fault = fault_in_shape(*launch, *facts)) {
        const Stream* stream = stream_for(request.stream);
        if (stream != nullptr && stream->capture != nullptr) {
            stream->capture->invalidated = true;
        }
        return refuse_launch(*fault);
    }
    if (current_launch != nullptr) {
        constexpr size_t most_waiting_children = 1 << 16;
        if (child_launches.size() == most_waiting_children) {
            return cudaErrorLaunchOutOfResources;
        }
        child_launches.emplace_back(*launch, facts);
        return cudaSuccess;
    }
    if (stream_for(request.stream) == nullptr) {
        return refuse_launch({LaunchCause::bad_stream, launch.get()});
    }
    check_for_variables(*launch);
    return submit(request.stream,
                  [launch, facts](Stream& stream) { run_with_children(*launch, *facts, stream); });
}

// The kernel takes only the addresses of its parameters, so it can be called without any.
bool call_kernel(const void* kernel, const LaunchRequest& request) {
    if (!is_program_code(address_of(kernel))) {
        return false;
    }
    const size_t depth = launch_requests.size();
    launch_requests.push_back(request);
    reinterpret_cast<void (*)()>(const_cast<void*>(kernel))();
    const bool taken = launch_requests.size() == depth;
    launch_requests.resize(depth);
    return taken;
}

cudaError_t launch_function(const void* kernel, LaunchRequest request) {
    cudaError_t status = cudaErrorInvalidDeviceFunction;
    request.status = &status;
    call_kernel(kernel, request);
    return record_status(status);
}

}  // namespace

void push_launch(dim3 grid, dim3 block, size_t shared_bytes, CUstream_st* stream) {
    const OutsideKernel outside;
    launch_requests.push_back({grid, block, shared_bytes, stream});
}

void launch(const KernelCall& call) {
    query_call([&] {
        if (launch_requests.empty()) {
            const Launch unconfigured = make_launch(call, {});
            return refuse_launch({LaunchCause::no_configuration, &unconfigured});
        }
        const LaunchRequest request = launch_requests.back();
        launch_requests.pop_back();
        if (request.facts != nullptr) {
            return answer(request.facts, &facts_of(call));
        }
        const cudaError_t status = device_call([&] { return start(call, request); });
        answer(request.status, status);
        return status;
    });
}

KernelFacts* facts_of_function(const void* kernel) {
    KernelFacts* facts = nullptr;
    LaunchRequest request;
    request.facts = &facts;
    return call_kernel(kernel, request) ? facts : nullptr;
}

}  // namespace steps_sim

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
    return steps_sim::launch_function(kernel,
                                      {grid, block, shared_bytes, stream, false, arguments});
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
    return steps_sim::launch_function(kernel, {grid, block, shared_bytes, stream, true, arguments});
}
