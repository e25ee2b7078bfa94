// What the runtime knows when it refuses something. The checks put these facts into words.
#pragma once

#include <driver_types.h>

#include <cstdint>
#include <string>

#include "runtime/grid.h"
#include "runtime/memory.h"

namespace steps_sim {

enum class AccessKind : uint8_t {
    read,
    volatile_read,
    atomic_read,
    write,
    volatile_write,
    atomic_accumulate,
    atomic_extremum,
    atomic_exchange
};

inline bool is_write(AccessKind kind) {
    return kind >= AccessKind::write;
}
inline bool is_atomic(AccessKind kind) {
    return kind == AccessKind::atomic_read || kind >= AccessKind::atomic_accumulate;
}
inline bool is_plain(AccessKind kind) {
    return kind == AccessKind::read || kind == AccessKind::write;
}
inline bool is_volatile(AccessKind kind) {
    return kind == AccessKind::volatile_read || kind == AccessKind::volatile_write;
}

// A thread did something that ends it, and with it the launch.
struct ThreadFault {
    enum class Cause {
        bad_address,
        misaligned,
        stack_overflow,
        division_by_zero,
        crash,
        bad_free,
        outside_own_mask,
        not_cooperative,
        no_progress
    };

    Cause cause;
    const Thread* thread;
    SiteId site = 0;
    uintptr_t address = 0;
    size_t size = 0;  // of the access; for `misaligned`, the alignment that it needs
    AccessKind kind = AccessKind::read;
    CallStack stack{};  // where there is no site
};

// A stand-in header has found a mistake, and has its own words for it.
struct Misuse {
    const Thread* thread;
    SiteId site;
    const char* kind;
    const char* message;
    const char* help;
};

// The threads of a block disagree about where to wait for each other.
struct SyncFault {
    enum class Cause {
        some_exited,
        different_barriers,
        warp_never_complete,
        too_few_warps,
        grid_never_complete
    };

    Cause cause;
    const Thread* waiting;
    const Thread* other;  // one that it waits for in vain
};

// An index beyond the declared length of an array.
struct IndexFault {
    const Thread* thread;  // null in host code
    const char* array_type;
    int64_t index;
    const char* file;
    unsigned line;
};

struct HostFault {
    uintptr_t address;
    AccessKind kind;
};

struct CopyFault {
    enum class Cause {
        null_pointer,
        wrong_direction,
        not_a_direction,
        too_long,
        freed,
        pitch_too_small,
        not_a_symbol,
        symbol_as_pointer,
        not_device_memory
    };

    Cause cause;
    const Operation* copy;
    bool in_destination = true;
    cudaMemcpyKind kind = cudaMemcpyDefault;
};

struct LaunchFault {
    enum class Cause {
        no_configuration,
        empty_grid,
        empty_block,
        too_many_threads,
        block_dimension,
        grid_dimension,
        launch_bounds,
        too_much_shared,
        too_much_static_shared,
        too_many_to_cooperate,
        bad_stream,
        variable_as_argument
    };

    Cause cause;
    const Launch* launch;
    size_t limit = 0;
    size_t which = 0;  // the axis, the parameter, or the bytes of the static shared arrays
};

struct CaptureFault {
    enum class Cause {
        forbidden_call,
        default_stream_captured,
        default_stream_used,
        captured_event,
        outside_event,
        other_stream_ends,
        unjoined
    };

    Cause cause;
    CallStack begun_at{};
};

struct FreeFault {
    const char* function;
    uintptr_t address;
};

}  // namespace steps_sim
