// The commands that are written in Python, in common/scripts: their options, and starting them.
#include <map>

#include "command.h"
#include "support/json.h"
#include "support/process.h"
#include "toolchain/cmake_build.h"
#include "toolchain/source_root.h"

namespace learn {
namespace {

class ScriptCommand : public Command {
public:
    explicit ScriptCommand(const char* name) : name_(name) {}

    int run(Context& context) override {
        if (context.backend == Backend::gpu) {
            throw UsageError(name_ + " has no use for a GPU");
        }
        const fs::path root = context.course_root();
        const fs::path own = installed_course().value_or(source_root());
        offer_to_install(own, "python", context.yes);
        if (!find_program("python3")) {
            throw Error(name_ + " needs python3, 3.9 or later, which was not found");
        }
        lists_["--json"] = {context.json ? "yes" : ""};
        lists_["--yes"] = {context.yes ? "yes" : ""};
        for (const auto& [name, word] : words_) {
            lists_[name] = {word};
        }
        std::vector<std::pair<std::string, std::string>> options;
        for (auto [name, values] : lists_) {
            for (std::string& value : values) {
                value = json_string(value);
            }
            options.emplace_back(name, json_array(values));
        }
        become({"python3", "-B", "-E", "-X", "utf8", own / "common" / "scripts" / "main.py",
                json_object({{"command", json_string(name_)},
                             {"runner", json_string(own_executable().string())},
                             {"root", json_string(root.string())},
                             {"invoked_as", json_string(context.invoked_as)},
                             {"options", json_object(options)}})});
    }

protected:
    void word(Options& options, const char* name, const char* help) {
        options.positional(name, words_[name], help);
    }
    void names(Options& options, const char* help) {
        options.positionals("NAME", lists_["NAME"], help);
    }
    // The script knows it by the last of its names.
    void setting(Options& options, const char* spellings, const char* value, const char* help) {
        Strings& values = lists_[split(spellings, ',').back()];
        options.values(spellings, value, help,
                       [&values](const std::string& typed) { values.push_back(typed); });
    }

    std::map<std::string, std::string> words_;

private:
    std::string name_;
    std::map<std::string, Strings> lists_;
};

struct UpdateCommand : ScriptCommand {
    UpdateCommand() : ScriptCommand("update") {}
    void declare(Options& options) override {
        word(options, "SOURCE", "A folder, an archive or a git address (default: git's remote)");
    }
};

struct HandInCommand : ScriptCommand {
    HandInCommand() : ScriptCommand("hand-in") {}
    void declare(Options& options) override {
        names(options, "Exercises or lessons (default: all that you have edited)");
        setting(options, "-o,--output", "FILE", "Where to write it (default: hand-in.zip)");
    }
};

class GradeCommand : public ScriptCommand {
public:
    GradeCommand() : ScriptCommand("grade") {}
    void declare(Options& options) override {
        word(options, "SUBMISSIONS", "A folder with one subfolder or ZIP for each student");
        names(options, "Exercises or lessons (default: all)");
        setting(options, "--assignment", "DIR", "Take exercises, points and hidden checks from it");
        setting(options, "--csv", "FILE", "Write the marks here (default: beside the feedback)");
        setting(options, "--feedback", "DIR", "For the pages (default: SUBMISSIONS-marks)");
        options.timeout(timeout_, "Stop each run of an answer after this long (default 30)");
        options.integer("-j,--jobs", jobs_, 1, "Check this many at once (default: one a core)");
        options.json();
    }
    int run(Context& context) override {
        words_["--timeout"] = timeout_ ? format("%g", *timeout_) : "";
        words_["--jobs"] = jobs_ ? std::to_string(*jobs_) : "";
        return ScriptCommand::run(context);
    }

private:
    std::optional<double> timeout_;
    std::optional<long long> jobs_;
};

struct NewAssignmentCommand : ScriptCommand {
    NewAssignmentCommand() : ScriptCommand("assignment new") {}
    void declare(Options& options) override {
        word(options, "DIR", "A new folder, outside the course");
        names(options, "Exercises, challenges or whole lessons of the course");
        setting(options, "--own", "NAME", "Start an exercise of your own. It may be repeated");
    }
};

struct HandoutCommand : ScriptCommand {
    HandoutCommand() : ScriptCommand("assignment handout") {}
    void declare(Options& options) override {
        word(options, "DIR", "The assignment");
        setting(options, "-o,--output", "FILE", "Where to write it (default: DIR/handout.zip)");
    }
};

struct GradescopeCommand : ScriptCommand {
    GradescopeCommand() : ScriptCommand("assignment gradescope") {}
    void declare(Options& options) override {
        word(options, "DIR", "The assignment");
        setting(options, "-o,--output", "FILE", "Where to write it (default: DIR/autograder.zip)");
        setting(options, "--mark", "FOLDER", "What the autograder does: mark FOLDER/submission");
    }
};

struct BookCommand : ScriptCommand {
    BookCommand() : ScriptCommand("book") {}
    int run(Context& context) override {
        if (context.course().is_handout()) {
            throw Error("the book needs the whole course, and this is a handout");
        }
        return ScriptCommand::run(context);
    }
    void declare(Options& options) override {
        setting(options, "-o,--output", "DIR", "Where to put it (default: .learn/book)");
        setting(options, "--repository", "URL", "The course on GitHub, for a link to it");
    }
};

const Registration<UpdateCommand> update_registration(
    125, "update", "Bring in a newer course, and keep your answers");
const Registration<BookCommand> book_registration(127, "book", "Build the course as a web site");
const Registration<HandInCommand> hand_in_registration(130, "hand-in",
                                                       "Pack your answers for your teacher");
const Registration<NewAssignmentCommand> new_assignment_registration(140, "assignment new",
                                                                     "Start an assignment");
const Registration<HandoutCommand> handout_registration(
    141, "assignment handout", "Try an assignment, and pack it for students");
const Registration<GradescopeCommand> gradescope_registration(
    142, "assignment gradescope", "Pack an assignment as an autograder for Gradescope");
const Registration<GradeCommand> grade_registration(150, "grade", "Mark a class's answers");

}  // namespace
}  // namespace learn
