// learn test [--all] [-- CTEST ARGS]
#include <set>

#include "command.h"
#include "support/console.h"
#include "support/parallel.h"
#include "support/process.h"
#include "toolchain/cmake_build.h"

namespace learn {
namespace {

// CTest names the tests that it skipped, and leaves their reasons in its log.
void explain_skips(const std::string& log) {
    std::set<std::string> reasons;
    std::set<std::string> before_case;
    for (const std::string& line : split_lines(log)) {
        // A GoogleTest case that passed was not skipped, whatever it printed.
        if (contains(line, "[ RUN      ]")) {
            before_case = reasons;
        } else if (contains(line, "[       OK ]")) {
            reasons = before_case;
        }
        for (const char* mark :
             {"skipped: ", " ... skipped ", "no usable GPU: ", " cannot start: "}) {
            if (contains(line, mark) && !starts_with(line, "Command: ") &&
                !contains(line, "Regex=[")) {
                reasons.insert(replace_all(text_after(line, mark), "no usable GPU: ", ""));
            }
        }
    }
    if (!reasons.empty()) {
        print("\nWhy tests were skipped:\n  " + join({reasons.begin(), reasons.end()}, "\n  "));
    }
}

class TestCommand : public Command {
public:
    void declare(Options& options) override {
        options.flag("--all", all_, "With the slow tests, labelled thorough");
        options.program_arguments(ctest_arguments_);
    }

    int run(Context& context) override {
        const Course& course = context.course();
        if (course.is_handout()) {
            throw Error("the project's tests need the whole course, and this is a handout. `" +
                        context.command("check --all") + "` checks your answers.");
        }
        CmakeBuild build;
        build.name = "test";
        build.backend = choose_backend(context.backend);
        offer_to_install(course.root, "gtest", context.yes);
        const fs::path folder = build_with_cmake(course, build);

        Process ctest({"ctest", "--test-dir", folder.string(), "--output-on-failure",
                       "--no-tests=error", "-j", std::to_string(processor_count())});
        const bool is_quick = !all_ && ctest_arguments_.empty();
        Strings left_out = is_quick ? Strings{"thorough"} : Strings();
        if (build.backend == Backend::gpu && managed_memory_is_banned()) {
            left_out.emplace_back("managed");
        }
        append(ctest.command, left_out.empty() ? Strings() : Strings{"-LE", join(left_out, "|")});
        ctest.command.insert(ctest.command.end(), ctest_arguments_.begin(), ctest_arguments_.end());
        ctest.output = Output::inherit;
        const fs::path log = folder / "Testing" / "Temporary" / "LastTest.log";
        fs::remove(log);
        const bool passed = run_process(ctest).ok();
        explain_skips(try_read_file(log).value_or(""));
        if (is_quick) {
            print("\nThe slow tests, of the later exercises among others, were left out. `" +
                  context.command("test --all") + "` runs them too.");
        }
        return passed ? exit_ok : exit_failed;
    }

private:
    bool all_ = false;
    Strings ctest_arguments_;
};

const Registration<TestCommand> test_registration(110, "test",
                                                  "Build the project and run its tests with CTest");

}  // namespace
}  // namespace learn
