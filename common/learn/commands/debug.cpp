// learn debug WHAT --at PLACE [--block X,Y,Z] [--thread X,Y,Z] [-- ARGS]
#include <algorithm>
#include <cstdlib>

#include "commands/program_choice.h"
#include "support/console.h"
#include "toolchain/project.h"

namespace learn {
namespace {

// The simulator's library has no debug information. g++ describes only those of its variables that
// the program uses, and clang++ none. These take their place, so that gdb knows all four.
constexpr const char* built_in_variables = R"(#ifdef __ELF__
struct uint3 { unsigned x, y, z; };
__thread struct uint3 threadIdx, blockIdx;
struct uint3 blockDim, gridDim;
#endif
)";

// The file that a bare line number means. The one with main() may be plain C++.
fs::path file_with_kernels(const Program& program) {
    if (!program.answer.empty()) {
        return program.answer;
    }
    const auto found = std::find_if(program.sources.begin(), program.sources.end(), is_cuda_name);
    return found == program.sources.end() ? program.sources.front() : *found;
}

bool is_whole_number(const std::string& text) {
    return !text.empty() && text.size() < 10 && std::all_of(text.begin(), text.end(), is_digit);
}

// "2,1" becomes "blockIdx.x == 2 && blockIdx.y == 1 && blockIdx.z == 0".
std::string index_condition(const char* variable, const char* option, const std::string& typed) {
    Strings parts = split(typed, ',');
    if (parts.size() > 3 || !std::all_of(parts.begin(), parts.end(), is_whole_number)) {
        throw UsageError(format("%s takes X, X,Y or X,Y,Z, such as 5 or 2,1, not \"%s\"", option,
                                typed.c_str()));
    }
    parts.resize(3, "0");
    for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i] = format("%s.%c == %d", variable, "xyz"[i], leading_number(parts[i]));
    }
    return join(parts, " && ");
}

class DebugCommand : public Command {
public:
    void declare(Options& options) override {
        what_.declare(options, "A lesson (9), an exercise, or your own files or folder");
        options.text("--at", "[FILE:]LINE", place_, "The line of a kernel to stop at");
        options.text("--block", "X[,Y,Z]", block_, "The block to stop in (default: 0)");
        options.text("--thread", "X[,Y,Z]", thread_, "The thread to stop in (default: 0)");
        options.program_arguments(arguments_);
    }

    int run(Context& context) override {
        const std::size_t colon = place_.rfind(':');
        const std::string line = colon == std::string::npos ? place_ : place_.substr(colon + 1);
        if (what_.words.empty() || !is_whole_number(line)) {
            throw UsageError("say what to debug and at which line, as in `" +
                             context.command("debug 9 --at 21 --block 2 --thread 188") + "`");
        }
        if (context.backend == Backend::gpu) {
            throw UsageError("debug is for the simulator. Lesson 09 shows cuda-gdb on a GPU.");
        }
        const std::string condition = index_condition("blockIdx", "--block", block_) + " && " +
                                      index_condition("threadIdx", "--thread", thread_);
        const Program program = what_.resolve(context.any_course());
        if (program.is_plain_cpp() || !program.needs_gpu.empty()) {
            throw UsageError(program.name + " has no kernel that the simulator can run");
        }
        if (program.lesson != nullptr && !program.lesson->script.empty()) {
            throw UsageError(program.name + " is a Python script, and debug takes a CUDA program");
        }
        if (!find_program("gdb")) {
            throw Error("gdb was not found. On Debian and Ubuntu: sudo apt install gdb");
        }
        const fs::path own = file_with_kernels(program);
        std::string file = place_ == line ? own.filename().string() : place_.substr(0, colon);
        if (file == program.answer.filename()) {  // its checker has the same name
            file = program.answer;
        }

        const fs::path folder = state_folder_for(program) / "debug";
        const fs::path variables = folder / "built-in-variables.c";
        write_file(variables, built_in_variables);
        BuildOptions options;
        options.flags = {"-G", variables};
        options.output = folder / program.name;
        const fs::path built = build(program, options).path;
        Strings command = {
            "gdb", "-q",  "-ex",    "break '" + file + "':" + line + " if " + condition,
            "-ex", "run", "--args", display_path(built)};
        append(command, arguments_);
        note("Try: print i, info locals, next, continue, quit");
        ::setenv("STEPS_SIM_DEBUGGER", "1", 1);
        become(command);  // gdb needs the terminal to itself, Ctrl-C included
    }

private:
    ProgramChoice what_;
    std::string place_;
    std::string block_ = "0";
    std::string thread_ = "0";
    Strings arguments_;
};

const Registration<DebugCommand> debug_registration(
    85, "debug", "Stop in one thread of a kernel, with gdb on the simulator");

}  // namespace
}  // namespace learn
