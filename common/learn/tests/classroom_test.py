"""A teacher and three students, from making an assignment to its marks."""

import csv
import json
import shutil
import subprocess
import zipfile

from harness import SOURCE_ROOT, RunnerTest, main

OWN = "exercises/assignment/my_task.cu"
BOUNDS = "exercises/03_multi_block/bounds_check.cu"
MATCHES = "exercises/challenges/count_matches.cu"


def solution_of(path, folder=""):
    file = SOURCE_ROOT / path.replace("exercises/", "solutions/")
    return (file.parent / folder / file.name).read_text()


class Term(RunnerTest):
    def teach(self, *words, status=0):
        return self.learn(*words, "--course", str(self.root), status=status, cwd=self.home)

    def make_assignment(self):
        shutil.rmtree(self.root)
        self.learn("init", str(self.root), "--course", str(SOURCE_ROOT), cwd=self.home)
        self.week = self.home / "week3"
        self.teach(
            "assignment", "new", "week3", "bounds_check", "count_matches", "--own", "my_task"
        )
        manifest = self.week / "assignment.toml"
        self.edit(manifest, '"count_matches"\n', '"count_matches"\ngold_points = 2\nhints = []\n')
        self.edit(manifest, '"my_task"\npoints = 1', '"my_task"\npoints = 4\npublic_points = 0.5')
        self.right = self.read(self.week / "solutions/my_task.cu")
        self.lucky = self.right.replace("i < n", "true")

    def assert_no_secret_in(self, archive):
        with zipfile.ZipFile(archive) as zipped:
            texts = b"\0".join(zipped.read(name) for name in zipped.namelist())
        hidden = self.read(self.week / "hidden/my_task.cu")
        for secret in (self.right, hidden, solution_of(BOUNDS), solution_of(MATCHES)):
            self.assertNotIn(secret.encode(), texts)

    def test_a_whole_term(self):
        self.make_assignment()
        self.teach("assignment", "handout", "week3")
        self.assert_no_secret_in(self.week / "handout.zip")
        answers = {
            "one": {OWN: self.right, BOUNDS: solution_of(BOUNDS), MATCHES: solution_of(MATCHES)},
            "two": {OWN: self.lucky, MATCHES: solution_of(MATCHES, "plain")},
            "three": {BOUNDS: solution_of(BOUNDS).replace("i < n", "i <= n")},
        }
        courses = {name: self.home / name / "week3" for name in answers}
        for name, course in courses.items():
            shutil.unpack_archive(self.week / "handout.zip", course.parent)
            self.assertIn("nothing to hand in", self.learn("hand-in", cwd=course, status=1).err)
            for path, text in answers[name].items():
                self.write(course / path, text)
        unanswered = self.learn("hand-in", "bounds_check", cwd=courses["two"], status=1)
        self.assertIn("none of those that you named", unanswered.err)
        self.assertNotIn(
            "wrong", self.read(courses["one"] / BOUNDS.replace("bounds_check.cu", "exercises.toml"))
        )
        self.assertIn("hand-in", self.learn("check", "my_task", cwd=courses["two"]).err)
        self.assertIn("without solutions", self.learn("diff", cwd=courses["two"], status=1).err)
        self.assertIn("this is a handout", self.learn("book", cwd=courses["two"], status=1).err)
        self.assertIn("has no hints", self.learn("hint", "count_matches", cwd=courses["two"]).out)

        self.edit(self.week / "starters/my_task.cu", "1 to 2^24", "1 to 2^20")
        self.teach("assignment", "handout", "week3", "-o", "second.zip")
        self.assertIn("the whole course", self.teach("update", "second.zip", status=2).err)
        for name, course in courses.items():
            said = self.learn("update", str(self.home / "second.zip"), cwd=course).out
            self.assertEqual("changed under your answer" in said, OWN in answers[name])
            self.learn("hand-in", "-o", str(self.home / "in" / f"{name}.zip"), cwd=course)
        self.assertIn("1 to 2^20", self.read(courses["three"] / OWN))
        self.assertEqual(self.read(courses["two"] / OWN), self.lucky)

        run = self.teach("grade", "in", "--assignment", "week3", "--json", "--csv", "marks.csv")
        marks = {one["name"]: one["points"] for one in json.loads(run.out)["students"]}
        self.assertEqual(marks, {"one": 8, "two": 1.5, "three": 0})
        with (self.home / "marks.csv").open(encoding="utf-8-sig") as file:
            self.assertIn(["two", "1.5", "0", "1", "0.5"], list(csv.reader(file)))
        self.assertIn("bounds_check: out-of-bounds (three)", run.err)
        self.assertIn("bounds_check.cu:", self.read(self.home / "in-marks/three.html"))
        feedback = self.read(self.home / "in-marks/two.html")
        self.assertIn("fails the hidden ones", feedback)
        self.assertNotIn("n = ", feedback)

    def test_a_handout_has_whole_lessons_that_cmake_can_build(self):
        self.make_assignment()
        self.teach("assignment", "new", "term", "wave_tank", "--own", "heat")
        first_milestone = '"wave_tank"\nmilestone = [{ title = "Use a kernel" }]\n'
        self.edit(self.home / "term/assignment.toml", '"wave_tank"\n', first_milestone)
        self.write("lessons/draft.cu", self.right)
        self.teach("assignment", "handout", "term")
        shutil.unpack_archive(self.home / "term/handout.zip", self.home / "student")
        course = self.home / "student/term"
        self.assertTrue((course / "lessons/29_sparse/heat.cu").exists())
        self.assertFalse((course / "lessons/draft.cu").exists())
        command = ["cmake", "-B", "build", "-DSTEPS_BACKEND=sim"]
        subprocess.run(command, cwd=course, env=self.env, check=True, capture_output=True)
        self.assertIn(
            "exercises/projects/wave_tank/wave_tank.cu",
            self.read(course / "build/exercises/exercise_wave_tank.cu"),
        )
        self.assertIn("check --all", self.learn("test", cwd=course, status=1).err)

    def test_gradescope(self):
        self.make_assignment()
        self.teach("assignment", "gradescope", "week3")
        home = self.home / "autograder"
        with zipfile.ZipFile(self.week / "autograder.zip") as archive:
            self.assertTrue(archive.getinfo("run_autograder").external_attr >> 16 & 0o100)
            archive.extractall(home / "source")
        self.write(home / "submission/my_task.cu", self.lucky)
        self.write(home / "submission/bounds_check.cu", solution_of(BOUNDS))
        variables = {**self.env, "AUTOGRADER": str(home), "STEPS_RUNNER": str(self.runner)}
        for script in ("setup.sh", "run_autograder"):
            command = ["bash", home / "source" / script]
            subprocess.run(command, cwd=home, env=variables, check=True, capture_output=True)
        results = json.loads(self.read(home / "results/results.json"))
        keys = ("name", "score", "max_score", "visibility")
        self.assertEqual(
            [tuple(test[key] for key in keys) for test in results["tests"]],
            [
                ("bounds_check", 1, 1, "visible"),
                ("count_matches", 0, 3, "visible"),
                ("my_task: public checks", 0, 0, "visible"),
                ("my_task", 0.5, 4, "after_published"),
            ],
        )
        self.assertEqual(results["tests"][2]["output"], "It passes the public checks.")

    def test_a_faulty_assignment_is_not_handed_out(self):
        self.learn("assignment", "new", "../a", "triple")
        self.assertIn("triple?", self.learn("assignment", "new", "../b", "tripel", status=2).err)
        self.assertIn("within", self.learn("assignment", "new", "b", "triple", status=2).err)
        sound = self.read("../a/assignment.toml")
        for old, new, why in (
            ("points = 1", "pionts = 1", "no key called pionts"),
            ("points = 1", "points = -1", "from 0 up"),
            ("points = 1", "points = ", "assignment.toml:5"),
            ('"triple"', '"real_only"', "needs a GPU"),
            ('"triple"', '"other"', "starters/other.cu"),
        ):
            self.write("../a/assignment.toml", sound.replace(old, new))
            self.assertIn(why, self.learn("assignment", "handout", "../a", status=1).err)
        self.write("../a/assignment.toml", sound)
        self.write("../a/hidden/triple.cu", "int main() { return 1; }")
        self.assertIn(
            "solution of triple", self.learn("assignment", "handout", "../a", status=1).err
        )
        self.assertFalse((self.home / "a/handout.zip").exists())


if __name__ == "__main__":
    main()
