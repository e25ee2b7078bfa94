// learn hint [NAME]
#include "commands/exercise_support.h"
#include "course/guidance.h"
#include "support/console.h"

namespace learn {
namespace {

class HintCommand : public Command {
public:
    void declare(Options& options) override {
        options.positional("NAME", name_, "An exercise; the current one if left out");
    }

    int run(Context& context) override {
        const Course& course = context.course();
        Progress progress(course, warn);
        const Exercise* exercise = name_.empty() ? progress.current() : &course.exercise(name_);
        if (exercise == nullptr) {
            print(next_step(context, course, nullptr));
            return exit_ok;
        }
        if (exercise->hints.empty()) {
            print(exercise->name + " has no hints.");
            return exit_ok;
        }
        progress.show_another_hint(*exercise);
        const std::size_t shown = progress.hints_shown(*exercise);
        print(paint(Style::bold, course.display(exercise->path()) + ": " + exercise->title));
        print("\n" + hints_of(*exercise, shown) + "\n\n");
        say(shown < exercise->hints.size() ? "Ask again for the next hint."
            : !course.has_solutions()
                ? "There are no more hints."
                : "That was the last hint. `" + context.command("diff " + exercise->name) +
                      "` shows the solution.");
        return exit_ok;
    }

private:
    std::string name_;
};

const Registration<HintCommand> hint_registration(30, "hint", "Show an exercise's next hint");

}  // namespace
}  // namespace learn
