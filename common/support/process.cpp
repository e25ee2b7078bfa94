#include "support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "support/error.h"
#include "support/interrupt.h"

extern char** environ;

inline namespace support {
namespace {

constexpr int could_not_start = 127;
constexpr double seconds_to_obey_sigterm = 0.3;

double now() {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(time).count();
}

// RLIMIT_AS would not do: the simulator reserves far more addresses than it ever touches.
std::size_t resident_bytes(pid_t pid) {
    const Strings pages = split_words(try_read_file(format("/proc/%d/statm", pid)).value_or(""));
    return pages.size() < 2 ? 0 : std::stoull(pages[1]) * ::sysconf(_SC_PAGESIZE);
}

bool reads_our_stdin(const Process& process) {
    return process.output == Output::inherit || process.output == Output::to_stderr_with_stdin;
}

bool is_captured(const Process& process) {
    return process.output == Output::capture || process.output == Output::merge;
}

// One captured stream. Of a flood it keeps the start, with the cause, and the end, with the result.
class CapturedStream {
public:
    explicit CapturedStream(std::size_t limit) : half_(limit / 2) {}
    ~CapturedStream() {
        close_end(read_end_);
        close_end(write_end_);
    }
    CapturedStream(const CapturedStream&) = delete;
    CapturedStream& operator=(const CapturedStream&) = delete;

    void open() {
        int ends[2];
        if (::pipe(ends) != 0) {
            throw Error(std::string("cannot make a pipe: ") + std::strerror(errno));
        }
        read_end_ = ends[0];
        write_end_ = ends[1];
        ::fcntl(read_end_, F_SETFD, FD_CLOEXEC);
        ::fcntl(write_end_, F_SETFD, FD_CLOEXEC);
        ::fcntl(read_end_, F_SETFL, O_NONBLOCK);
    }
    int read_end() const { return read_end_; }
    int write_end() const { return write_end_; }
    void close_write_end() { close_end(write_end_); }

    // False when nothing was waiting.
    bool read_some() {
        char buffer[1 << 16];
        const ssize_t count = read_end_ < 0 ? 0 : ::read(read_end_, buffer, sizeof buffer);
        if (count == 0) {
            close_end(read_end_);
        }
        if (count <= 0) {
            return false;
        }
        text_.append(buffer, static_cast<std::size_t>(count));
        if (text_.size() / 4 > half_) {
            drop_middle();
        }
        return true;
    }

    std::string finish() {
        // Bounded, in case a process that left the group still writes.
        for (int reads = 0; reads < 64 && read_some(); ++reads) {
        }
        drop_middle();
        if (dropped_ > 0) {
            text_.insert(half_, format("\n[... %zu bytes of output left out ...]\n", dropped_));
        }
        return std::move(text_);
    }

private:
    static void close_end(int& end) {
        if (end >= 0) {
            ::close(end);
        }
        end = -1;
    }

    void drop_middle() {
        if (text_.size() > 2 * half_) {
            dropped_ += text_.size() - 2 * half_;
            text_.erase(half_, text_.size() - 2 * half_);
        }
    }

    std::size_t half_;
    std::size_t dropped_ = 0;
    std::string text_;
    int read_end_ = -1;
    int write_end_ = -1;
};

Strings environment_with(const std::map<std::string, std::string>& changes) {
    Strings entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (changes.count(split(*entry, '=').front()) == 0) {
            entries.emplace_back(*entry);
        }
    }
    for (const auto& [name, value] : changes) {
        if (!value.empty()) {
            entries.push_back(name + "=" + value);
        }
    }
    return entries;
}

std::vector<char*> c_array(Strings& strings) {
    std::vector<char*> pointers;
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

class Child {
public:
    Child(const Process& process, const fs::path& program)
        : process_(process), out_(process.output_limit), err_(process.output_limit) {
        // A group of its own lets us stop its children too, but only our group may read the
        // terminal.
        own_group_ = !reads_our_stdin(process) || ::isatty(STDIN_FILENO) == 0;
        Strings words = process.command;
        Strings variables = environment_with(process.environment);
        const std::vector<char*> argv = c_array(words);
        const std::vector<char*> envp = c_array(variables);

        // No other thread may fork between making a pipe and marking it close-on-exec.
        static std::mutex forking;
        const std::lock_guard lock(forking);
        if (is_captured(process)) {
            out_.open();
        }
        if (process.output == Output::capture) {
            err_.open();
        }
        pid_ = ::fork();
        if (pid_ < 0) {
            throw Error("cannot start " + words.front() + ": " + std::strerror(errno));
        }
        if (pid_ == 0) {
            become(program.c_str(), argv.data(), envp.data());
        }
        if (own_group_) {
            ::setpgid(pid_, pid_);  // both sides do it, as either may run first
        }
        out_.close_write_end();
        err_.close_write_end();
    }

    ProcessResult wait() {
        ProcessResult result;
        const double start = now();
        while (!wait_briefly()) {
            result.timed_out = process_.timeout && now() - start > *process_.timeout;
            result.cancelled = process_.cancel != nullptr && *process_.cancel;
            result.out_of_memory =
                process_.memory_limit && resident_bytes(pid_) > *process_.memory_limit;
            if (result.was_stopped() || interrupting_signal() != 0) {
                stop();
                break;
            }
        }
        result.seconds = now() - start;
        send(SIGKILL);  // whatever it left running
        int status = 0;
        while (::waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
        }
        result.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        if (WIFSIGNALED(status) && !result.was_stopped()) {
            result.signal = WTERMSIG(status);
        }
        result.out = out_.finish();
        result.err = err_.finish();
        return result;
    }

private:
    // Runs between fork and exec, where only async-signal-safe calls are allowed.
    [[noreturn]] void become(const char* program, char* const* argv, char* const* envp) const {
        if (own_group_) {
            ::setpgid(0, 0);
        }
#ifdef __linux__
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // even if we ourselves are killed outright
#endif
        if (!reads_our_stdin(process_)) {
            ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
            std::signal(SIGTTOU, SIG_IGN);
        }
        if (is_captured(process_)) {
            ::dup2(out_.write_end(), STDOUT_FILENO);
            ::dup2((process_.output == Output::merge ? out_ : err_).write_end(), STDERR_FILENO);
            const rlimit no_core_file = {0, 0};
            ::setrlimit(RLIMIT_CORE, &no_core_file);
        } else if (process_.output != Output::inherit) {
            ::dup2(STDERR_FILENO, STDOUT_FILENO);
        }
        if (process_.directory.empty() || ::chdir(process_.directory.c_str()) == 0) {
            ::execve(program, argv, envp);
        }
        constexpr std::string_view message = "the system refused to start this program\n";
        [[maybe_unused]] const auto ignored =
            ::write(STDERR_FILENO, message.data(), message.size());
        ::_exit(could_not_start);
    }

    // Reads what has come, and says whether the program has ended. It is left unreaped, so that
    // its number cannot pass to another process before we have signalled its group.
    bool wait_briefly() {
        pollfd streams[] = {{out_.read_end(), POLLIN, 0}, {err_.read_end(), POLLIN, 0}};
        const bool open = out_.read_end() >= 0 || err_.read_end() >= 0;
        ::poll(streams, 2, !open && is_captured(process_) ? 1 : 10);
        out_.read_some();
        err_.read_some();
        siginfo_t info = {};
        const int failed = ::waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT);
        return failed != 0 ? errno != EINTR : info.si_pid != 0;
    }

    // Asks first: compilers and build tools then remove their half-written files.
    void stop() {
        send(SIGTERM);
        const double deadline = now() + seconds_to_obey_sigterm;
        while (!wait_briefly() && now() < deadline) {
        }
    }

    void send(int signal) const { ::kill(own_group_ ? -pid_ : pid_, signal); }

    const Process& process_;
    CapturedStream out_;
    CapturedStream err_;
    bool own_group_ = true;
    pid_t pid_ = -1;
};

}  // namespace

ProcessResult run_process(const Process& process) {
    throw_if_interrupted();
    const std::string& name = process.command.at(0);
    const auto program =
        find_program(contains(name, "/") ? (process.directory / name).string() : name);
    if (!program) {
        ProcessResult result;
        result.status = could_not_start;
        result.err = name + ": command not found\n";
        if (!is_captured(process)) {
            std::fputs(result.err.c_str(), stderr);
        }
        return result;
    }
    std::fflush(nullptr);
    ProcessResult result = Child(process, *program).wait();
    throw_if_interrupted();
    return result;
}

void become(Strings command) {
    std::fflush(nullptr);
    ::execvp(command.front().c_str(), c_array(command).data());
    throw Error("cannot start " + command.front() + ": " + std::strerror(errno));
}

ProcessResult capture(const Strings& command, double timeout) {
    Process process(command);
    process.timeout = timeout;
    return run_process(process);
}

std::string describe_signal(int signal) {
    switch (signal) {
        case SIGSEGV:
        case SIGBUS:
            return "a segmentation fault: it used a null or stray pointer, went far past the end "
                   "of an array, or recursed without end";
        case SIGABRT:
            return "an abort: a failed assert, an uncaught exception or a damaged heap";
        case SIGFPE:
            return "an arithmetic fault, usually an integer division by zero";
        case SIGILL:
        case SIGTRAP:
            return "an illegal instruction, often from a function that lacks its return statement";
        case SIGKILL:
            return "a kill signal, usually because the machine ran out of memory";
        default:
            return format("signal %d (%s)", signal, ::strsignal(signal));
    }
}

}  // namespace support
