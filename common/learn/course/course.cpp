#include "course/course.h"

#include <algorithm>
#include <cctype>

#include "course/lesson.h"
#include "course/manifest.h"
#include "support/error.h"

namespace learn {
namespace {

bool is_number(const std::string& word) {
    return !word.empty() && word.find_first_not_of("0123456789") == std::string::npos;
}

std::string without_leading_zeros(const std::string& number) {
    return number.substr(std::min(number.find_first_not_of('0'), number.size()));
}

// The folders named NN_name.
Strings numbered_folders(const fs::path& parent) {
    Strings names;
    for (const fs::path& path : list_folder(parent)) {
        const Strings parts = split(path.filename().string(), '_');
        if (parts.size() > 1 && is_number(parts.front()) && is_folder(path)) {
            names.push_back(path.filename().string());
        }
    }
    return names;
}

void require_lesson(const Course& course, const std::string& name) {
    if (course.find_lesson(name) == nullptr) {
        throw Error(display_path(course.root / "lessons" / name) + " is missing");
    }
}

void add_exercises(Course& course, const std::string& folder, bool is_set) {
    const fs::path manifest = course.root / manifest_path(folder);
    try {
        if (!is_set) {
            require_lesson(course, folder);
        }
        Manifest listed = parse_manifest(read_file(manifest), folder, display_path(manifest));
        if (is_set && listed.title.empty()) {
            return;  // perhaps a learner's copy of a lesson's folder
        }
        if (is_set) {
            course.sets.push_back({folder, listed.title});
        }
        for (Exercise& exercise : listed.exercises) {
            if (is_set && exercise.needs.empty()) {
                throw Error(display_path(manifest) + ": " + exercise.name +
                            " must say which lessons it needs");
            }
            for (const std::string& lesson : exercise.needs) {
                require_lesson(course, lesson);
            }
            exercise.lesson = is_set ? course.lesson(exercise.needs.back()).name : folder;
            if (const Exercise* twin = course.find_exercise(exercise.name)) {
                throw Error(format("%s: the name '%s' is already taken in %s",
                                   display_path(manifest).c_str(), twin->name.c_str(),
                                   twin->folder.c_str()));
            }
            // A handout has no solutions, and a learner may make a folder of any name.
            const char* side = course.has_solutions() ? "solutions" : "exercises";
            exercise.in_folder = is_folder(course.root / side / folder / exercise.name) &&
                                 !is_file(course.root / side / folder / (exercise.name + ".cu"));
            course.exercises.push_back(std::move(exercise));
        }
    } catch (const Error& error) {
        course.problems.push_back(
            std::string(error.what()) +
            "\nThat lesson's exercises are left out until the file is restored.");
    }
}

bool is_folder_or_its_file(const fs::path& path, const fs::path& folder) {
    std::error_code ignored;
    return path.has_extension() && is_file(path)
               ? starts_with(real_path(path), real_path(folder) + "/")
               : fs::equivalent(path, folder, ignored);
}

}  // namespace

std::optional<fs::path> installed_course() {
    const fs::path prefix = own_executable().parent_path().parent_path();
    const fs::path folder = prefix / "share" / "cuda-steps" / "course";
    return Course::is_course(folder) ? std::optional(folder) : std::nullopt;
}

bool Course::is_course(const fs::path& folder) {
    return is_folder(folder / "common" / "include") &&
           !numbered_folders(folder / "lessons").empty();
}

Course Course::load(const fs::path& root) {
    Course course;
    course.root = fs::canonical(root);
    for (const std::string& name : numbered_folders(course.root / "lessons")) {
        course.lessons.push_back(read_lesson(course.root, name, &course.problems));
    }
    for (const std::string& name : numbered_folders(course.root / "exercises")) {
        add_exercises(course, name, false);
    }
    for (const fs::path& folder : list_folder(course.root / "exercises")) {
        const std::string name = folder.filename();
        if (!is_number(split(name, '_').front()) && is_file(course.root / manifest_path(name))) {
            add_exercises(course, name, true);
        }
    }
    return course;
}

const Lesson* Course::find_lesson(const std::string& word) const {
    const fs::path path = fs::path(word).lexically_normal();
    const std::string name = (path.has_filename() ? path : path.parent_path()).filename().string();
    for (const Lesson& lesson : lessons) {
        const bool same_number = is_number(word) && without_leading_zeros(word) ==
                                                        without_leading_zeros(lesson.number());
        if (same_number || name == lesson.name || lesson.number() + "_" + word == lesson.name) {
            return &lesson;
        }
    }
    return nullptr;
}

const LessonProgram* Course::find_program(const std::string& name) const {
    for (const Lesson& lesson : lessons) {
        for (const LessonProgram& program : lesson.programs) {
            if (program.name == name) {
                return &program;
            }
        }
    }
    return nullptr;
}

const Exercise* Course::find_exercise(const std::string& word) const {
    // A file of the learner's own, or a solution, may share an exercise's name.
    const bool is_other_file = ends_with(word, ".cu") && is_file(word);
    for (const Exercise& exercise : exercises) {
        const fs::path path = exercise.path();
        std::error_code ignored;
        if (exercise.in_folder && is_folder_or_its_file(word, root / exercise.whole())) {
            return &exercise;
        }
        if (is_other_file ? fs::equivalent(word, root / path, ignored)
                          : word == exercise.name || word == exercise.name + ".cu" ||
                                word == exercise.folder + "/" + exercise.name ||
                                fs::path(word).lexically_normal() == path) {
            return &exercise;
        }
    }
    return nullptr;
}

const Lesson& Course::lesson(const std::string& word) const {
    if (const Lesson* found = find_lesson(word)) {
        return *found;
    }
    throw UsageError(unknown_name_message(word, "lesson"));
}

const Exercise& Course::exercise(const std::string& word) const {
    if (const Exercise* found = find_exercise(word)) {
        return *found;
    }
    if (const Lesson* lesson = find_lesson(word)) {
        Strings names;
        for (const Exercise* exercise : exercises_of(lesson->name)) {
            names.push_back(exercise->name);
        }
        throw UsageError(lesson->name + " is a lesson. " +
                         (names.empty() ? "It has no exercises."
                                        : "Name one of its exercises: " + join(names, ", ") + "."));
    }
    throw UsageError(unknown_name_message(word, "exercise"));
}

const ExerciseSet* Course::find_set(const std::string& name) const {
    for (const ExerciseSet& set : sets) {
        if (set.name == name) {
            return &set;
        }
    }
    return nullptr;
}

std::vector<const Exercise*> Course::select(const std::string& word) const {
    if (const Exercise* exercise = find_exercise(word)) {
        return {exercise};
    }
    if (const Lesson* lesson = find_lesson(word)) {
        return exercises_of(lesson->name);
    }
    if (find_set(word) != nullptr) {
        return exercises_of(word);
    }
    throw UsageError(unknown_name_message(word, "lesson or exercise"));
}

std::vector<const Exercise*> Course::exercises_of(const std::string& folder) const {
    std::vector<const Exercise*> found;
    for (const Exercise& exercise : exercises) {
        if (exercise.folder == folder) {
            found.push_back(&exercise);
        }
    }
    return found;
}

std::vector<const Exercise*> Course::all_exercises() const {
    std::vector<const Exercise*> all;
    all.reserve(exercises.size());
    for (const Exercise& exercise : exercises) {
        all.push_back(&exercise);
    }
    return all;
}

std::string Course::unknown_name_message(const std::string& word, const std::string& what) const {
    const bool wants_lesson = contains(what, "lesson") && !lessons.empty();
    if (wants_lesson && is_number(word)) {
        return "there is no lesson " + word + ". The lessons go from " + lessons.front().number() +
               " to " + lessons.back().number() + ".";
    }
    Strings names;
    for (const Exercise& exercise : exercises) {
        if (contains(what, "exercise")) {
            names.push_back(exercise.name);
        }
    }
    for (const Lesson& lesson : lessons) {
        if (wants_lesson) {
            for (const LessonProgram& program : lesson.programs) {
                names.push_back(program.name);
            }
            names.push_back(lesson.name.substr(lesson.number().size() + 1));
        }
    }
    std::string guess = nearest(fs::path(word).stem().string(), names);
    if (find_exercise(guess) == nullptr && find_lesson(guess) != nullptr) {
        guess = find_lesson(guess)->name;
    }
    if (find_program(word) != nullptr && find_lesson(word) == nullptr) {
        return word + " is only a program. The command `run " + word + "` starts it.";
    }
    return "no " + what + " is called '" + word + "'. " +
           (guess.empty() ? "The `list` command shows every name." : "Did you mean " + guess + "?");
}

}  // namespace learn
