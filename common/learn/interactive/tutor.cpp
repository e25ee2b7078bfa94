#include "interactive/tutor.h"

#include <algorithm>
#include <csignal>
#include <limits>

#include "course/answer.h"
#include "course/guidance.h"
#include "course/starters.h"
#include "interactive/pages.h"
#include "interactive/watcher.h"
#include "support/console.h"
#include "support/interrupt.h"

namespace learn {
namespace {

constexpr int milliseconds_between_polls = 40;
constexpr int milliseconds_between_polls_while_checking = 10;
constexpr std::size_t last_line = std::numeric_limits<int>::max();

class Tutor {
public:
    Tutor(const Context& context, const Course& course)
        : context_(context),
          course_(course),
          progress_(course, [this](const std::string& complaint) { tell(complaint); }),
          pages_{context, course, progress_} {
        for (const std::string& problem : course.problems) {
            tell(problem);
        }
        const Exercise* current = progress_.current();
        open(current ? *current : *progress_.last_worked_on());
        state_.view = current ? View::exercise : View::finished;
    }

    void run() {
        for (int key = key_none; key != 'q' && key != key_end_of_input;) {
            const bool news = take_news();
            if (key != key_none) {
                press(key);
            }
            const ScreenSize size = terminal_.size();
            if (news || key != key_none || size.rows != size_.rows ||
                size.columns != size_.columns) {
                size_ = size;
                terminal_.draw(view_.lay_out(pages_.page_for(state_), size));
            }
            key = terminal_.read_key(state_.checking ? milliseconds_between_polls_while_checking
                                                     : milliseconds_between_polls);
            throw_if_interrupted();
        }
    }

private:
    // Whether there is any.
    bool take_news() {
        const auto result = watcher_->poll();
        if (result) {
            state_.verdict = result->verdict;
            if (result->is_final) {
                progress_.record(*state_.exercise, result->answer, result->verdict.status,
                                 result->verdict.medal);
            } else {
                state_.verdict->message = "now trying the GPU ...";
            }
            if (state_.view == View::exercise && !hint_in_sight_) {
                view_.reveal_line(0);
            }
            hint_in_sight_ = false;
            awaits_gpu_for_ = result->is_final ? std::nullopt : std::optional(result->answer);
        }
        const bool was_checking = state_.checking;
        state_.checking = watcher_->is_checking() && !awaits_gpu();
        return result || state_.checking != was_checking;
    }

    bool awaits_gpu() const {
        return awaits_gpu_for_ &&
               awaits_gpu_for_ ==
                   read_answer(*state_.exercise, course_.root / state_.exercise->path());
    }

    void press(int key) {
        state_.notice.clear();
        if (!state_.question.empty()) {
            state_.question.clear();
            if (key == 'y' || key == 'Y') {
                (this->*on_yes_)();
            }
        } else if (key == key_suspend) {
            watcher_->stop();
            terminal_.lend([] { std::raise(SIGTSTP); });
        } else if (key == 'l') {
            state_.cursor = state_.exercise;
            toggle(View::list);
        } else if (key == key_escape) {
            show(View::exercise);
        } else if (const int rows = rows_moved_by(key); rows != 0) {
            move(rows);
        } else if (state_.view == View::list && key == key_enter) {
            open(*state_.cursor);
        } else if (state_.view != View::finished) {
            press_exercise_key(key);
        }
    }

    void press_exercise_key(int key) {
        switch (key) {
            case 'n':
                return next();
            case 'h':
                return hint();
            case 'd':
                return toggle(View::diff);
            case 'r':
                return ask("Reset " + state_.exercise->name + "? A backup is kept.", &Tutor::reset);
            case 'e':
                return edit();
            default:
                return;
        }
    }

    int rows_moved_by(int key) const {
        const int page = std::max(view_.rows_in_sight() - 1, 1);
        return key == key_up || key == 'k'          ? -1
               : key == key_down || key == 'j'      ? 1
               : key == key_page_up                 ? -page
               : key == key_page_down || key == ' ' ? page
                                                    : 0;
    }

    void move(int rows) {
        if (state_.view != View::list) {
            return view_.scroll(rows);
        }
        const long last = static_cast<long>(course_.exercises.size()) - 1;
        const long index = std::clamp(state_.cursor - course_.exercises.data() + rows, 0L, last);
        state_.cursor = &course_.exercises[index];
        view_.reveal_line(index == 0 ? 0 : pages_.line_in_list(*state_.cursor));
    }

    void toggle(View view) { show(state_.view == view ? View::exercise : view); }

    void show(View view) {
        state_.view = view;
        view_ = {};
        if (view == View::list) {
            // Leaves what comes next in sight, below the cursor.
            view_.scroll(static_cast<int>(pages_.line_in_list(*state_.cursor)) - 6);
            view_.reveal_line(pages_.line_in_list(*state_.cursor));
        }
    }

    void tell(const std::string& notice) {
        state_.notice += (state_.notice.empty() ? "" : "\n") + notice;
    }

    void ask(const std::string& question, void (Tutor::*on_yes)()) {
        state_.question = question;
        on_yes_ = on_yes;
    }

    void open(const Exercise& exercise) {
        watcher_.emplace(course_, context_.backend, exercise);
        awaits_gpu_for_.reset();
        state_.exercise = &exercise;
        state_.verdict.reset();
        state_.checking = true;
        progress_.move_to(exercise);
        show(View::exercise);
    }

    void next() {
        if (awaits_gpu()) {  // the simulator decides, and the learner need not wait for more
            progress_.record(*state_.exercise, *awaits_gpu_for_, Status::passed,
                             state_.verdict->medal);
        }
        const bool skipped = state_.verdict && state_.verdict->status == Status::skipped;
        if (skipped || progress_.status(*state_.exercise) == Status::passed) {
            go_on();
        } else {
            ask("It has not passed yet. Skip it for now?", &Tutor::go_on);
        }
    }

    void go_on() {
        const Exercise* following = progress_.first_unfinished_from(state_.exercise + 1);
        if (following == nullptr) {
            show(View::finished);
        } else if (following == state_.exercise) {
            tell("This is the only exercise that is left.");
        } else {
            open(*following);
        }
    }

    void hint() {
        const Exercise& exercise = *state_.exercise;
        const std::string way_on = course_.has_solutions() ? " d shows the solution." : "";
        if (progress_.status(exercise) == Status::passed) {
            return tell("It has passed, so there is nothing to hint at." + way_on);
        }
        if (progress_.hints_shown(exercise) == exercise.hints.size()) {
            tell("There are no more hints." + way_on);
        }
        progress_.show_another_hint(exercise);
        show(View::exercise);
        view_.reveal_line(last_line);
        hint_in_sight_ = state_.checking;
    }

    void reset() {
        try {
            tell(reset_and_describe(course_, progress_, *state_.exercise));
            show(View::exercise);
        } catch (const Error& error) {
            tell(error.what());
        }
    }

    void edit() {
        Strings editors = {environment_variable("VISUAL"), environment_variable("EDITOR")};
        for (const char* common : {"nano", "vi"}) {
            editors.emplace_back(find_program(common) ? common : "");
        }
        editors.erase(std::remove(editors.begin(), editors.end(), ""), editors.end());
        if (editors.empty()) {
            return tell("No editor was found. Set EDITOR, or open the file in another window.");
        }
        // Through the shell, as EDITOR may hold options too.
        Process editor({"sh", "-c", editors.front() + " \"$1\"", "sh",
                        course_.display(state_.exercise->path())});
        editor.output = Output::inherit;
        watcher_->stop();
        ProcessResult result;
        terminal_.lend([&] { result = run_process(editor); });
        if (!result.ok()) {
            tell(format("`%s` failed with status %d.", editors.front().c_str(), result.status));
        }
    }

    const Context& context_;
    const Course& course_;
    TutorState state_;
    Progress progress_;
    Pages pages_;
    Terminal terminal_;
    ScreenSize size_ = {0, 0};
    PageView view_;
    std::optional<Watcher> watcher_;
    std::optional<std::string> awaits_gpu_for_;  // an answer that the simulator has passed
    bool hint_in_sight_ = false;  // asked for during a check, whose verdict must not scroll it away
    void (Tutor::*on_yes_)() = nullptr;
};

}  // namespace

void run_tutor(const Context& context, const Course& course) {
    if (context.backend == Backend::gpu) {
        should_check_on_gpu(context.backend);  // fails now, rather than after the first pass
    }
    Tutor(context, course).run();
}

}  // namespace learn
