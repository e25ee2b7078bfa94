"""Lessons of several programs, lessons described in CMake, and exercises that are folders."""

import json
import shutil
import subprocess

from harness import SOURCE_ROOT, RunnerTest, main
from miniature import FOLDER, add_folder_exercise

EXTRA = {"name": "02_extra", "sources": ["more/extra.cu"], "runs": ["1 2"], "no_arguments": True}
SPECIAL = {"name": "02_special", "sources": ["main.cu"], "architectures": ["90a-real"]}
SPECIAL |= {"needs_gpu": "it is special", "libraries": ["cublas"]}

IN_CMAKE = """set(why "it says \\"no\\"")  # not MANAGED
steps_lesson(NEEDS_GPU ${why} RUNS "1" LIBRARIES CUDA::cublas)
steps_add_program(03_second SOURCES ../01_hello/main.cpp)
add_test(NAME 03_real.second COMMAND 03_second)
"""


class Manifest(RunnerTest):
    def setUp(self) -> None:
        super().setUp()
        add_folder_exercise(self.root)
        self.write("lessons/01_hello/CMakeLists.txt", 'steps_lesson(NO_ARGUMENTS RUNS "5")')
        self.write("lessons/03_real/CMakeLists.txt", IN_CMAKE)
        self.write("lessons/02_add/more/extra.cu", "int main() { return 9; }")
        manifest = {"title": "Sums", "part": "core", "builds_on": ["01_hello"]}
        manifest["programs"] = [{}, EXTRA, SPECIAL]
        self.write("lessons/02_add/lesson.json", json.dumps(manifest))

    def test_every_program_is_listed_and_runs_by_its_name(self) -> None:
        lessons = json.loads(self.learn("list", "--json").out)["lessons"]
        self.assertEqual(
            [(each["name"], each["title"], each["programs"]) for each in lessons],
            [
                ("01_hello", "Hello", ["01_hello"]),
                ("02_add", "Sums", ["02_add", "02_extra", "02_special"]),
                ("03_real", "real", ["03_real", "03_second"]),
            ],
        )
        self.learn("run", "02_extra", status=9)
        self.assertIn("hello", self.learn("run", "03_second").out)
        self.assertIn('it says "no"', self.learn("run", "3", status=1).err)
        self.assertIn("it is special", self.learn("run", "02_special", status=1).err)
        self.assertIn("Did you mean 02_extra?", self.learn("run", "02_exra", status=2).err)
        self.mock_nvcc(compiling='echo "$@"')
        self.mock_gpu()
        self.assert_says(self.learn("run", "02_special").err, "code=sm_90a", "-lcublas")

    def test_damaged_manifest_is_named_and_spares_the_course(self) -> None:
        for text in ('{"programs": [{},]}', '{"programs": [{"sources": 3}]}', "[]"):
            self.write("lessons/02_add/lesson.json", text)
            run = self.learn("list")
            self.assertIn("lessons/02_add/lesson.json: ", run.err)
            self.assert_says(run.out, "Lesson 02: Adding", "double_all")

    def test_cmake_reads_the_same_course(self) -> None:
        shutil.rmtree(self.root / "common")
        (self.root / "common").symlink_to(SOURCE_ROOT / "common")
        for file in ("LICENSE", *(f"{up}/CMakeLists.txt" for up in (".", "lessons", "exercises"))):
            shutil.copy(SOURCE_ROOT / file, self.root / file)
        self.write("exercises/targets.json", "{}")
        self.write("lessons/04_say/main.cpp", '#include <cstdio>\nint main() { puts("a; b"); }')
        says = {"sources": ["main.cpp"], "no_arguments": True}
        programs = [{**says, "prints": "a; b"}, {**says, "name": "04_wrong", "prints": "a; c"}]
        self.write("lessons/04_say/lesson.json", json.dumps({"programs": programs}))
        self.assertIn("targets.json", self.learn("dev", "hashes", "--check", status=1).out)
        self.learn("dev", "hashes")

        def tool(*words: str) -> str:
            return subprocess.check_output(words, cwd=self.root, env=self.env, text=True)

        tool("cmake", "-B", "build", "-DSTEPS_BACKEND=sim")
        tool("cmake", "--build", "build", "--target", "01_hello", "03_second", "04_say", "04_wrong")
        results = tool("ctest", "--test-dir", "build", "-R", "^01_hello.run|^03_|special|real_only")
        self.assertEqual((results.count(" Passed"), results.count("(Skipped)")), (3, 3), results)
        self.assertIn("02_add.extra_1_2", tool("ctest", "--test-dir", "build", "-N"))
        tool("ctest", "--test-dir", "build", "-R", "^04_say.run", "--no-tests=error")
        with self.assertRaises(subprocess.CalledProcessError):
            tool("ctest", "--test-dir", "build", "-R", "^04_say.wrong")
        targets = tool("cmake", "--build", "build", "--target", "help")
        self.assert_says(targets, "02_extra", "exercise_in_parts", "solution_triple")
        self.assertNotIn("exercise_real_only", targets)

    def test_exercise_that_is_a_folder(self) -> None:
        self.assertIn("0 faults", self.learn("dev", "verify", "in_parts").out)
        self.assertIn("at kernel.cu:4 [out-of-bounds]", self.learn("check", FOLDER, status=3).out)
        self.assertIn("a nudge", self.learn("hint", f"{FOLDER}/kernel.cu").out)
        self.assertIn(f"--- {FOLDER}/kernel.cu", self.learn("diff").out)
        self.solve(f"{FOLDER}/kernel.cu")
        self.write(f"{FOLDER}/.kernel.cu.swp", "an editor's")
        self.learn("check", "in_parts")
        self.assertEqual(self.statuses()["in_parts"], "passed")

        self.write(f"{FOLDER}/my own/notes.h", "// mine\n")
        self.assertEqual(self.statuses()["in_parts"], "todo")
        self.assertIn("-// mine", self.learn("diff", "in_parts").out)
        (self.root / FOLDER / "in_parts.cu").unlink()
        self.assertIn("holds your work", self.learn("reset", "in_parts", status=2).err)
        self.assertIn(".learn/backups/in_parts.1", self.learn("reset", "in_parts", "--yes").out)
        self.assertEqual(self.read(".learn/backups/in_parts.1/my own/notes.h"), "// mine\n")
        self.assertIn("if (i < n)", self.read(".learn/backups/in_parts.1/kernel.cu"))
        self.learn("dev", "hashes", "--check")

    def test_folder_comes_back_from_git(self) -> None:
        for words in ("init -q", "add .", "-c user.name=a -c user.email=a@b commit -qm a"):
            subprocess.run(["git", *words.split()], cwd=self.root, env=self.env, check=True)
        shutil.rmtree(self.root / FOLDER)
        self.learn("reset", "in_parts")
        self.learn("dev", "hashes", "--check")


if __name__ == "__main__":
    main()
