// Starting another program and waiting for it. Nothing that it starts outlives the call.
#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "support/files.h"
#include "support/text.h"

inline namespace support {

enum class Output {
    capture,    // into the result; the program reads an empty stdin
    merge,      // the same, but both streams go into `out`, in the order they were written
    inherit,    // our own stdin, stdout and stderr
    to_stderr,  // both streams to our stderr, which keeps stdout clean for --json
    to_stderr_with_stdin,  // the same, and the program reads our own stdin
};

struct Process {
    Process() = default;
    explicit Process(Strings words) : command(std::move(words)) {}

    Strings command;                                 // the program, found on PATH, and arguments
    fs::path directory;                              // empty: the working directory
    std::map<std::string, std::string> environment;  // added to ours; an empty value removes
    Output output = Output::capture;
    std::size_t output_limit = 1 << 20;       // bytes kept of each stream; a flood loses its middle
    std::optional<double> timeout;            // seconds
    std::optional<std::size_t> memory_limit;  // bytes in use; watched on Linux only
    const std::atomic<bool>* cancel = nullptr;  // another thread sets it to stop the program
};

struct ProcessResult {
    int status = 0;  // as in a shell: 128 + signal after a signal, 127 if it could not start
    int signal = 0;  // 0 if it was stopped: that signal was ours
    bool timed_out = false;
    bool cancelled = false;
    bool out_of_memory = false;
    std::string out;
    std::string err;
    double seconds = 0;

    bool was_stopped() const { return timed_out || cancelled || out_of_memory; }
    bool ok() const { return status == 0 && !was_stopped(); }
};

// Safe to call from several threads. Throws Interrupted after Ctrl-C.
ProcessResult run_process(const Process& process);

// Puts another program in this one's place. Throws an Error if it cannot start.
[[noreturn]] void become(Strings command);

// The short form, for asking a tool a question.
ProcessResult capture(const Strings& command, double timeout = 20);

// "a segmentation fault (SIGSEGV): ...", in words for a beginner.
std::string describe_signal(int signal);

}  // namespace support
