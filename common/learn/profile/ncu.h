// Nsight Compute: how to ask it for a kernel's counters, and what they say.
#pragma once

#include "profile/tables.h"

namespace learn::profile {

// ncu repeats each launch some twenty times, so a program with a long loop would never finish.
constexpr std::size_t most_measured_launches = 32;

struct MeasuredLaunch {
    std::string kernel;
    std::string grid;   // as written in <<<>>>: "256" or "dim3(32, 8)"
    std::string block;  // likewise
    double blocks = 0;
    double sm_count = 0;
    double ms = 0;
    double bytes_per_second = 0;  // to and from device memory
    double bandwidth_percent = 0;
    double l1_percent = 0;  // shared memory and the L1 cache, which take turns on one path
    double sm_percent = 0;
    double load_requests = 0;
    double load_sectors = 0;
    double store_requests = 0;
    double store_sectors = 0;
    double atomic_requests = 0;
    double wasted_sector_share = 0;  // of all global accesses, from 0 to 1
    double shared_passes = 0;        // ncu calls them wavefronts
    double bank_conflicts = 0;
    double achieved_occupancy = 0;  // percent
    double possible_occupancy = 0;
    double blocks_per_sm = 0;
    std::string occupancy_limit;  // "warps", "registers", "shared memory" or "blocks"
};

// The program and its arguments follow these. An empty `kernel` means every kernel.
Strings ncu_record_arguments(const std::string& report, const std::string& kernel);

// Makes ncu print the CSV that read_measurements reads.
Strings ncu_export_arguments(const std::string& report);

std::vector<MeasuredLaunch> read_measurements(const std::string& csv);
std::string describe_measurements(const std::vector<MeasuredLaunch>& launches);
std::string measurements_json(const std::vector<MeasuredLaunch>& launches);

}  // namespace learn::profile
