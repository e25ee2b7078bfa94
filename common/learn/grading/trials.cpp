#include "grading/trials.h"

#include <algorithm>
#include <random>

#include "course/answer.h"
#include "course/starters.h"
#include "grading/mutants.h"

namespace learn {

std::vector<Trial> stated_trials(const Course& course, const Exercise& exercise,
                                 const Complaint& complain) {
    std::vector<Trial> trials;
    const auto add_failure = [&](const Trial& trial) {
        if (trial.fails_with.empty()) {
            complain(trial.title + " has no fails_with");
        }
        trials.push_back(trial);
    };
    if (is_untouched(course, exercise)) {
        if (!contains(find_starter(course, exercise), "TODO")) {
            complain("the starter has no TODO");
        }
        add_failure({&exercise, "starter", "", exercise.path(), exercise.fails_with,
                     exercise.fails_saying});
    }
    const std::string solution =
        read_answer(exercise, course.root / exercise.solution()).value_or("");
    if (contains(solution, "TODO")) {
        complain("the solution has a TODO");
    }
    trials.push_back(
        {&exercise, "solution", "", exercise.solution(), "", "", exercise.goals.size()});
    if (exercise.is_challenge()) {
        trials.push_back({&exercise, "plain solution", "", exercise.solution(0), "", "", 1});
    }
    for (std::size_t reached = 1; exercise.is_project() && reached < exercise.goals.size();
         ++reached) {
        trials.push_back({&exercise, format("milestone %zu", reached), "",
                          exercise.solution(reached - 1), "over-budget", "", reached});
    }

    const auto is_missing = [&](const Trial& trial) {
        const bool missing = !fs::exists(course.root / trial.file);
        if (missing) {
            complain(trial.title + ": there is no " + trial.file.string());
        }
        return missing;
    };
    trials.erase(std::remove_if(trials.begin(), trials.end(), is_missing), trials.end());

    const auto edited = [&](const EditedSolution& edit) -> std::optional<Trial> {
        if (const std::size_t places = count_occurrences(solution, edit.replace); places != 1) {
            complain(format("\"%s\" must replace text that is in the solution once, not %zu times",
                            edit.name.c_str(), places));
            return std::nullopt;
        }
        return Trial{&exercise, edit.name,       replace_all(solution, edit.replace, edit.with),
                     "",        edit.fails_with, edit.fails_saying};
    };
    for (const EditedSolution& right : exercise.right_answers) {
        if (const auto trial = edited(right)) {
            trials.push_back(*trial);
        }
    }
    for (const EditedSolution& wrong : exercise.wrong_answers) {
        if (const auto trial = edited(wrong)) {
            add_failure(*trial);
        }
    }
    return trials;
}

std::vector<Trial> mutation_trials(const Course& course, const Exercise& exercise,
                                   const Complaint& complain) {
    const std::string solution =
        read_answer(exercise, course.root / exercise.solution()).value_or("");
    const std::string checker = try_read_file(course.root / exercise.checker()).value_or("");
    std::vector<Trial> trials;
    if (!exercise.in_folder) {
        trials.push_back({&exercise, "among a learner's names",
                          crowded_with_names(solution, checker), "", "", ""});
    }
    // The code in a prediction is the question, and no part of the answer.
    const bool is_prediction = contains(checker, "expect_predictions");
    std::map<std::string, std::string> listed = exercise.still_right;
    for (Mutant& mutant : is_prediction ? std::vector<Mutant>() : mutants_of(solution)) {
        const bool is_right = listed.erase(mutant.title) != 0;
        trials.push_back({&exercise, "`" + mutant.title + "`", std::move(mutant.text), "",
                          is_right ? "" : Trial::any_reason, ""});
    }
    for (const auto& unknown : listed) {
        complain("still_right lists `" + unknown.first + "`, which is no mutant of the solution");
    }
    for (const auto& [title, why] : exercise.still_right) {
        if (trim(why).empty()) {
            complain("still_right does not say why `" + title + "` is");
        }
    }
    return trials;
}

std::vector<Trial> sample_of(std::vector<Trial> trials, std::size_t count, long long seed) {
    // The standard fixes what seed_seq makes of its input, as it does not for std::shuffle.
    std::multimap<std::uint32_t, std::size_t> drawn;
    for (std::size_t i = 0; i < trials.size(); ++i) {
        const std::string lot = std::to_string(seed) + trials[i].exercise->name + trials[i].title;
        std::uint32_t rank = 0;
        std::seed_seq(lot.begin(), lot.end()).generate(&rank, &rank + 1);
        drawn.emplace(rank, i);
    }
    std::vector<Trial> sample;
    for (auto next = drawn.begin(); next != drawn.end() && sample.size() < count; ++next) {
        sample.push_back(std::move(trials[next->second]));
    }
    return sample;
}

}  // namespace learn
