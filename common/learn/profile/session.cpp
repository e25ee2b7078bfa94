#include "profile/session.h"

#include "grading/demands.h"
#include "grading/goals.h"
#include "grading/summary.h"
#include "profile/counts.h"
#include "profile/ncu.h"
#include "profile/nsys.h"
#include "support/console.h"
#include "support/json.h"
#include "toolchain/setup_failures.h"

namespace learn::profile {
namespace {

struct Profiler {
    const char* command;
    const char* product;
    const char* package;  // in NVIDIA's Linux repositories
    const char* extension;
};

constexpr Profiler nsight_systems = {"nsys", "Nsight Systems", "nsight-systems", ".nsys-rep"};
constexpr Profiler nsight_compute = {"ncu", "Nsight Compute", "nsight-compute", ".ncu-rep"};

Strings followed_by(Strings words, const Strings& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

// With --json, stdout is for the summary alone.
Output program_output(const Context& context) {
    return context.json ? Output::to_stderr_with_stdin : Output::inherit;
}

ProcessResult run_profiled(const Request& request, Process process, Output output) {
    process.command = followed_by(process.command, request.arguments);
    process.output = output;
    process.timeout = request.timeout;
    ProcessResult result = run_process(process);
    if (result.timed_out) {
        throw Error(format("%s timed out: it was stopped after %g s", request.program.label.c_str(),
                           request.timeout.value_or(0)));
    }
    return result;
}

fs::path profiles_folder(const Program& program) {
    return state_folder_for(program) / "profiles";
}

// Numbered, so that the report from before a change is still there to compare with.
fs::path unused_report(const Program& program, const Profiler& profiler) {
    for (int number = 1;; ++number) {
        fs::path report = profiles_folder(program) /
                          format("%s-%d%s", program.name.c_str(), number, profiler.extension);
        if (!is_file(report)) {
            return report;
        }
    }
}

// Both profilers expand patterns such as %p in the name of a report.
std::string output_argument(const fs::path& file) {
    return replace_all(display_path(file), "%", "%%");
}

// A program built for the GPU, and the profiler that is to watch it.
class GpuSession {
public:
    GpuSession(const Context& context, const Request& request, const Profiler& profiler)
        : context_(context), request_(request), profiler_(profiler) {
        tool_ = find_tool().string();
        note("Profiling " + request.program.label + " on " + describe_backend(Backend::gpu));
        BuildOptions options;
        options.backend = Backend::gpu;
        options.output = profiles_folder(request.program) / request.program.name;
        executable_ = build(request.program, options).path;
        report_ = unused_report(request.program, profiler);
    }

    const fs::path& report() const { return report_; }

    ProcessResult record(const Strings& arguments, Output output) const {
        const Strings command =
            followed_by(followed_by({tool_}, arguments), {display_path(executable_)});
        show(followed_by(command, request_.arguments));
        // Only the simulator can tell whether all checks pass, if one of them is a budget.
        const Exercise* exercise = request_.program.exercise;
        const TempDir scratch;
        Process process(command);
        process.environment["STEPS_CASE"] = "full";  // a challenge's largest
        if (exercise != nullptr && !exercise->budget.empty()) {
            process.environment["STEPS_TRANSCRIPT"] = scratch.path() / "transcript";
        }
        ProcessResult result = run_profiled(request_, process, output);
        if (reached_the_end(said_by_checker(scratch.path(), {}))) {
            say("The result is right. `" + context_.command("check " + exercise->name) +
                "` says whether it is within the budget.");
        }
        return result;
    }

    // Runs the profiler on the report, and returns what it prints.
    std::string read_back(const Strings& arguments) const {
        Process process(followed_by({tool_}, arguments));
        process.environment["LC_ALL"] = "C";  // a decimal comma would be misread
        process.output_limit = std::size_t{1} << 26;
        show(process.command);
        const ProcessResult result = run_process(process);
        if (!result.ok()) {
            throw Error(std::string(profiler_.command) + " could not read " +
                        display_path(report_) + ":\n" + printable(trim(result.out + result.err)));
        }
        return result.out;
    }

    void present(const std::string& summary,
                 std::vector<std::pair<std::string, std::string>> members) const {
        members.emplace(members.begin(), "report", json_string(report_.string()));
        print(context_.json ? json_object(members) : "\n" + summary);
        say(format("\nThe report is kept. To see all of it: %s-ui %s", profiler_.command,
                   shell_quote({display_path(report_)}).c_str()));
    }

private:
    static void show(const Strings& command) { say("$ " + shell_quote(command)); }

    fs::path find_tool() const {
        const std::string instead = " The simulator's counts need neither: use --sim.";
        if (!why_no_gpu().empty()) {
            throw Error(format("%s needs nvcc and an NVIDIA GPU, but %s.", profiler_.command,
                               why_no_gpu().c_str()) +
                        instead);
        }
        if (request_.program.managed() && managed_memory_is_banned()) {
            throw Error(request_.program.name +
                        " uses managed memory, and STEPS_NO_MANAGED is set. Use --sim.");
        }
        const std::optional<fs::path> tool = find_cuda_tool(profiler_.command);
        if (!tool) {
            throw Error(format(
                "%s was not found on PATH or in the CUDA Toolkit's folder. It is part of %s, which "
                "a compiler-only install leaves out.\nInstall it from "
                "https://developer.nvidia.com/%s, or add its folder to PATH. Meanwhile, --sim "
                "needs "
                "no profiler.",
                profiler_.command, profiler_.product, profiler_.package));
        }
        return find_program(profiler_.command) ? fs::path(profiler_.command) : *tool;
    }

    const Context& context_;
    const Request& request_;
    const Profiler& profiler_;
    std::string tool_;
    fs::path executable_;
    fs::path report_;
};

Error nothing_launched(const Request& request, int status) {
    const std::string what =
        request.kernel.empty() ? "no kernel" : "no kernel called " + request.kernel;
    return Error(request.program.label + " launched " + what + ", so there is nothing to count",
                 status == exit_ok ? exit_failed : status);
}

// ncu's lines are mixed with the program's. Its complaints are kept, and its progress is dropped.
void relay_ncu_output(const Context& context, const ProcessResult& result) {
    for (const std::string& line : split_lines(printable(result.out))) {
        const bool is_complaint =
            starts_with(line, "==ERROR==") || starts_with(line, "==WARNING==");
        if (!starts_with(line, "==PROF==") && !contains(line, "unmodified GPU clocks")) {
            (is_complaint || context.json ? say : print)(line + "\n");
        }
    }
    if (!result.err.empty()) {
        say(printable(result.err));
    }
}

// In place of the checker's own, which knows only that the result is right.
std::string last_word_on_answer(const Program& program, const Process& checker,
                                const fs::path& scratch) {
    if (!RunSummary::read(scratch).reports.empty()) {
        return "the result is right, but the simulator found a mistake";
    }
    const std::optional<Objection> objection = judge_demands(program, checker, scratch);
    return objection ? objection->message
           : program.exercise->goals.empty()
               ? checker_last_line
               : "the result is right, and these are the counts for its medal";
}

Error no_report(const Profiler& profiler, int status) {
    return Error(format("%s wrote no report. The lines above say why.", profiler.command),
                 status == exit_ok ? exit_failed : status);
}

}  // namespace

int with_nsys(const Context& context, const Request& request) {
    const GpuSession session(context, request, nsight_systems);
    const Strings arguments = nsys_record_arguments(output_argument(session.report()));
    const int status = session.record(arguments, program_output(context)).status;
    if (!is_file(session.report())) {
        throw no_report(nsight_systems, status);
    }
    const fs::path tables = fs::path(session.report()).replace_extension();
    const auto export_tables = [&](NsysNames names) {
        session.read_back(
            nsys_export_arguments(display_path(session.report()), display_path(tables), names));
    };
    try {
        export_tables(NsysNames::current);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the second try tells the cause
    }
    if (!has_tables(tables, NsysNames::current)) {
        export_tables(NsysNames::before_2023);
    }
    // nsys takes a database made in the same second as its report for a stale one, and would refuse
    // the learner's own `nsys stats`.
    fs::remove(fs::path(session.report()).replace_extension(".sqlite"));
    const Timeline timeline = read_timeline(tables);
    session.present(describe_timeline(timeline), timeline_json(timeline));
    return status;
}

int with_ncu(const Context& context, const Request& request) {
    const GpuSession session(context, request, nsight_compute);
    note("ncu repeats each launch some twenty times, so this takes a while");
    const ProcessResult result = session.record(
        ncu_record_arguments(output_argument(session.report()), request.kernel), Output::capture);
    relay_ncu_output(context, result);
    if (!is_file(session.report()) || contains(result.out + result.err, "ERR_NVGPUCTRPERM")) {
        if (const SetupFailure* failure = recognise_setup_failure(result.out + result.err)) {
            throw Error(std::string("ncu could not measure anything. ") + failure->cause + "\n" +
                        failure->fix);
        }
        throw contains(result.out, "No kernels were profiled")
            ? nothing_launched(request, result.status)
            : no_report(nsight_compute, result.status);
    }
    const std::vector<MeasuredLaunch> launches =
        read_measurements(session.read_back(ncu_export_arguments(display_path(session.report()))));
    if (launches.empty()) {
        throw nothing_launched(request, result.status);
    }
    session.present(describe_measurements(launches), {{"launches", measurements_json(launches)}});
    return result.status;
}

int with_simulator(const Context& context, const Request& request) {
    const Program& program = request.program;
    if (!program.needs_gpu.empty()) {
        throw Error(program.name + " needs an NVIDIA GPU: " + program.needs_gpu);
    }
    note("Profiling " + program.label + " on the simulator" +
         (context.backend ? "" : " (" + why_no_gpu() + ")"));
    BuildOptions options;
    options.flags = {"--counters"};
    const Executable executable = build(program, options);

    const fs::path scratch = executable.scratch->path();
    const fs::path file = scratch / "counters";
    Process process({executable.path.string()});
    if (program.exercise != nullptr) {
        keep_records(process, *program.exercise, scratch);
        choose_counted_case(process, scratch);
    }
    process.environment["STEPS_SIM_COUNTERS"] = file.string();
    const ProcessResult result = run_profiled(request, process, program_output(context));
    if (result.signal != 0) {
        throw Error(program.label + " crashed with " + describe_signal(result.signal),
                    result.status);
    }
    if (program.exercise != nullptr && reached_the_end(said_by_checker(scratch, result))) {
        (context.json ? say : print)(last_word_on_answer(program, process, scratch));
    }
    const CountsSummary counts = sum_up_counts(try_read_file(file).value_or(""), request.kernel);
    if (counts.launches == 0 && (counts.text.empty() || !request.kernel.empty())) {
        throw nothing_launched(request, result.status);
    }
    print(context.json ? counts.json : "\n" + counts.text);
    return result.status;
}

}  // namespace learn::profile
