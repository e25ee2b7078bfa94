// The command line. CLI11 is slow to compile, so only this file includes it.
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "command.h"
#include "support/console.h"
#include "support/interrupt.h"
#include "support/json.h"
#include "toolchain/project.h"

namespace learn {
namespace {

// One command's part of the command line.
class CommandOptions : public Options {
public:
    CommandOptions(CLI::App& app, Context& context) : app_(app), context_(context) {}

    void flag(const char* names, bool& target, const char* help) override {
        app_.add_flag_callback(names, [&target] { target = true; }, help);
    }
    void value(const char* names, const char* value_name, const char* help,
               std::function<void(const std::string&)> parse) override {
        const auto callback = [parse](const CLI::results_t& values) {
            parse(values.back());
            return true;
        };
        app_.add_option(names, CLI::callback_t(callback), help)->type_name(value_name);
    }
    void values(const char* names, const char* value_name, const char* help,
                std::function<void(const std::string&)> parse) override {
        const auto callback = [parse](const CLI::results_t& typed) {
            std::for_each(typed.begin(), typed.end(), parse);
            return true;
        };
        app_.add_option(names, CLI::callback_t(callback), help)->type_name(value_name)->take_all();
    }
    void positional(const char* name, std::string& target, const char* help) override {
        text(name, "", target, help);
    }
    void positionals(const char* name, Strings& target, const char* help) override {
        const auto callback = [&target](const CLI::results_t& typed) {
            target = typed;
            return true;
        };
        app_.add_option(name, CLI::callback_t(callback), help)
            ->type_name("")
            ->expected(1, -1)
            ->allow_extra_args();
    }
    void program_arguments(Strings& target) override {
        arguments = &target;
        app_.footer("Whatever follows -- goes to the program.");
    }
    void json() override { flag("--json", context_.json, "Print one JSON object on stdout"); }

    Strings* arguments = nullptr;

private:
    CLI::App& app_;
    Context& context_;
};

// Options are short, so nearly any two are alike: --cpu must not lead to --gpu, nor -O2 to -I.
// Their dashes do not count, and the first letter has to be right.
std::string nearest_option(const std::string& word, const CLI::App& command) {
    const std::string flag = word.substr(0, word.find('='));
    const std::string typed = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
    Strings names;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            if (starts_with(name, typed.substr(0, 1))) {
                names.push_back(name);
            }
        }
    }
    const std::string guess = nearest(typed, names);
    return guess.empty() ? "" : "--" + guess;
}

class CommandLine {
public:
    explicit CommandLine(Context& context)
        : context_(context),
          app_("CUDA Steps. With no command: the course, from where you left it.",
               context.invoked_as) {
        app_.set_version_flag("--version", "cuda-steps " STEPS_VERSION);
        app_.allow_extras();  // we word that complaint ourselves
        app_.require_subcommand(0, 1);
        app_.footer("Each command has its own --help. docs/commands.md is the reference.");
        auto& commands = registered_commands();
        std::sort(commands.begin(), commands.end(),
                  [](const auto& a, const auto& b) { return a.order < b.order; });
        for (CommandEntry& entry : commands) {
            add_command(entry);
        }
    }

    int run(Strings words) {
        const auto dashes = std::find(words.begin(), words.end(), "--");
        const Strings program_arguments(dashes == words.end() ? dashes : dashes + 1, words.end());
        words.erase(dashes, words.end());
        if (!words.empty() && words.front() == "help") {
            words.erase(words.begin());
            words.emplace_back("--help");
        }
        for (std::string& word : words) {  // as compilers spell it
            word.insert(0, word == "-std" || starts_with(word, "-std=") ? "-" : "");
        }
        std::reverse(words.begin(), words.end());
        try {
            app_.parse(words);
        } catch (const CLI::Success& success) {
            return app_.exit(success);
        } catch (const CLI::ParseError& error) {
            throw UsageError(error.what());
        }

        CLI::App* chosen = &app_;
        while (!chosen->get_subcommands().empty()) {
            chosen = chosen->get_subcommands().front();
        }
        reject_extra_words(*chosen);
        const auto found = bindings_.find(chosen);
        if (found == bindings_.end()) {
            say(chosen->help(context_.invoked_as));
            return exit_usage;
        }
        if (found->second.arguments != nullptr) {
            *found->second.arguments = program_arguments;
        } else if (!program_arguments.empty()) {
            throw UsageError("this command takes nothing after --");
        }
        return found->second.command->run(context_);
    }

private:
    struct Binding {
        Command* command;
        Strings* arguments;
    };

    void add_command(CommandEntry& entry) {
        CLI::App* app = &app_;
        for (const std::string& word : split_words(entry.name)) {
            const auto same =
                app->get_subcommands([&](CLI::App* c) { return c->check_name(word); });
            const char* group = word == "dev" ? "For the course's authors" : "For teachers";
            app = same.empty() ? app->add_subcommand(word, group) : same[0];
            app->footer("");
        }
        if (app != &app_) {
            app->description(entry.summary);
        }
        CommandOptions options(*app, context_);
        entry.command->declare(options);
        add_shared_options(*app, options);
        bindings_[app] = {entry.command.get(), options.arguments};
    }

    void add_shared_options(CLI::App& app, Options& options) {
        const auto choose = [this](Backend backend) {
            if (context_.backend && context_.backend != backend) {
                throw UsageError("choose --sim or --gpu, not both");
            }
            context_.backend = backend;
        };
        app.add_flag_callback("--sim", [choose] { choose(Backend::sim); }, "Use the simulator");
        app.add_flag_callback("--gpu", [choose] { choose(Backend::gpu); }, "Use nvcc and a GPU");
        options.flag("-y,--yes", context_.yes, "Answer yes to any question");
        options.value("--course", "DIR", "Work on the course in this folder",
                      [this](const std::string& folder) { context_.course_folder = folder; });
    }

    void reject_extra_words(CLI::App& chosen) const {
        const Strings extras = app_.remaining(true);
        if (extras.empty()) {
            return;
        }
        const std::string& word = extras.front();
        const bool is_option = starts_with(word, "-");
        Strings names;
        for (const CLI::App* command : chosen.get_subcommands([](CLI::App*) { return true; })) {
            names.push_back(command->get_name());
        }
        const std::string guess = is_option ? nearest_option(word, chosen) : nearest(word, names);
        const char* what = is_option       ? "unknown option"
                           : names.empty() ? "unexpected word"
                                           : "unknown command";
        std::string advice = "Try --help.";
        if (!guess.empty()) {
            advice = "Did you mean " + guess + "?";
        } else if (bindings_.count(&chosen) != 0 && bindings_.at(&chosen).arguments != nullptr) {
            advice += " Arguments for the program go after two dashes: -- " + shell_quote(extras);
        } else if (&chosen == &app_ && (is_cuda_name(word) || Version::parse(word).known())) {
            advice = "Did you mean `" + context_.command("run " + shell_quote({word})) + "`?";
        }
        throw UsageError(format("%s '%s'. %s", what, word.c_str(), advice.c_str()));
    }

    Context& context_;
    CLI::App app_;
    std::map<const CLI::App*, Binding> bindings_;
};

// ./learn says who it is through the environment. Programs that we start must not inherit that.
std::string take_variable(const char* name) {
    std::string value = environment_variable(name);
    ::unsetenv(name);
    return value;
}

int report_failure(const Strings& words, const std::string& message, int status) {
    say(paint(Style::red, "error: ") + message);
    const auto dashes = std::find(words.begin(), words.end(), "--");
    if (std::find(words.begin(), dashes, "--json") != dashes) {
        print(json_object({{"error", json_string(message)}}));
    }
    return status;
}

int run_command_line(const Strings& words) {
    try {
        own_executable();
        Context context;
        context.course_folder = take_variable("STEPS_COURSE");
        if (const std::string name = take_variable("STEPS_INVOKED_AS"); !name.empty()) {
            // After `sh learn`, or in a download that lost its permissions.
            const std::string path = contains(name, "/") ? name : "./" + name;
            context.invoked_as = is_file(path) && !find_program(path) ? shell_quote({"sh", name})
                                                                      : shell_quote({path});
        }
        return CommandLine(context).run(words);
    } catch (const Interrupted&) {
        return exit_failed;
    } catch (const Error& error) {
        return report_failure(words, error.what(), error.status());
    } catch (const std::exception& error) {
        return report_failure(words, error.what(), exit_failed);
    }
}

}  // namespace
}  // namespace learn

int main(int argc, char** argv) {
    catch_interrupts();
    const int status = learn::run_command_line({argv + 1, argv + argc});
    if (interrupting_signal() != 0) {
        die_of_interrupt();
    }
    return status;
}
