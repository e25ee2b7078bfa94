// What a course folder holds: its lessons, and the exercises that their manifests list.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"
#include "support/text.h"

namespace learn {

// Every path in these types is relative to the course's root.
struct LessonProgram {
    std::string name;  // the lesson's own, or one such as "20_tune"
    std::vector<fs::path> sources;
    bool managed = false;
    std::string needs_gpu;  // why the simulator cannot run it; empty if it can
    Strings architectures;  // empty: any
    Strings nvcc_flags;
    fs::path script;           // if set, Python runs this, and the sources are its library
    Strings packages;          // what the script needs, such as "torch>=2.10"
    bool links_torch = false;  // the sources include PyTorch's headers
};

struct Lesson {
    std::string name;  // "03_multi_block"
    std::string title;
    std::string part;
    Strings builds_on;
    fs::path folder;
    fs::path page;
    std::vector<LessonProgram> programs;  // the lesson's own comes first

    std::string number() const { return name.substr(0, name.find('_')); }
};

// A typical right or wrong answer, as an edit of the solution.
struct EditedSolution {
    std::string name;
    std::string replace;
    std::string with;
    std::string fails_with;
    std::string fails_saying;
};

// The most that any one launch may count, by the names in grading/budget.cpp.
using Budget = std::map<std::string, double>;

// A medal of a challenge, or a milestone of a project. The first of each asks only for a right and
// parallel answer.
struct Goal {
    std::string name;
    Budget budget;  // for all the launches of one case together, by the names in grading/goals.cpp
};

// A folder of exercises that belongs to no one lesson, such as the challenges.
struct ExerciseSet {
    std::string name;
    std::string title;
};

struct Exercise {
    std::string name;
    std::string folder;  // in exercises/: the name of its lesson, or of its set
    std::string lesson;  // the lesson's name; in a set, the last of `needs`
    Strings needs;       // in a set, the lessons to have read
    std::string title;
    std::string kind;
    Strings hints;
    std::string fails_with;
    std::string fails_saying;
    std::string starter_sha256;
    long long min_threads = 0;
    long long min_blocks = 0;
    Strings uses_one_of;
    bool managed = false;
    bool needs_gpu = false;
    bool in_folder = false;
    Budget budget;
    std::vector<Goal> goals;  // lowest first
    std::vector<EditedSolution> right_answers;
    std::vector<EditedSolution> wrong_answers;
    std::map<std::string, std::string> still_right;  // why, for each mutant that may pass
    Strings unknown_keys;  // kept for `dev verify`; a newer course may have more than we know

    bool is_challenge() const { return kind == "challenge"; }
    bool is_project() const { return kind == "project"; }

    // The file with the task, which the checker includes. See answer.h for the files beside it.
    fs::path path() const { return fs::path("exercises") / folder / file(); }
    fs::path solution() const { return fs::path("solutions") / folder / file(); }
    // The solution that reaches just this goal.
    fs::path solution(std::size_t goal) const {
        const std::string stage = is_project() ? format("milestone_%zu", goal + 1) : "plain";
        return goal + 1 == goals.size() ? solution() : "solutions" / (folder / (stage / file()));
    }
    fs::path whole() const { return in_folder ? path().parent_path() : path(); }
    fs::path file() const { return fs::path(in_folder ? name : "") / (name + ".cu"); }
    fs::path checker() const { return fs::path("exercises") / folder / "checks" / (name + ".cu"); }
};

struct Course {
    fs::path root;                    // absolute
    std::vector<Lesson> lessons;      // in order
    std::vector<ExerciseSet> sets;    // in order
    std::vector<Exercise> exercises;  // in order: the lessons', and then the sets'
    Strings problems;                 // one for each manifest that could not be used

    static bool is_course(const fs::path& folder);
    static Course load(const fs::path& root);

    // A lesson answers to "3", "03", "03_multi_block", "multi_block" and its folder's path; an
    // exercise to its name and its file's path. Null if there is none.
    const Lesson* find_lesson(const std::string& word) const;
    const LessonProgram* find_program(const std::string& name) const;
    const Exercise* find_exercise(const std::string& word) const;

    // The same, but an unknown word is a UsageError that suggests the nearest name.
    const Lesson& lesson(const std::string& word) const;
    const Exercise& exercise(const std::string& word) const;

    const ExerciseSet* find_set(const std::string& name) const;

    // One exercise by its name, or all of a lesson's or a set's.
    std::vector<const Exercise*> select(const std::string& word) const;
    std::vector<const Exercise*> exercises_of(const std::string& folder) const;
    std::vector<const Exercise*> all_exercises() const;

    // "no lesson or exercise is called 'x'. Did you mean ...?"
    std::string unknown_name_message(const std::string& word, const std::string& what) const;

    // A file of the course as the user would type it from the working directory.
    std::string display(const fs::path& relative) const { return display_path(root / relative); }

    // A handout has none.
    bool has_solutions() const { return is_folder(root / "solutions"); }
    bool is_handout() const { return is_file(root / "assignment.json"); }

    // The learner's state, which git ignores.
    fs::path state_folder() const { return root / ".learn"; }
};

// share/cuda-steps/course, if this runner is an installed one.
std::optional<fs::path> installed_course();

}  // namespace learn
