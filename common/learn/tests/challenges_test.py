"""Medals and milestones, on the real course's challenges and projects."""

import json
import shutil

from harness import SOURCE_ROOT, RunnerTest, main

MATCHES = "exercises/challenges/count_matches.cu"
TANK = "exercises/projects/wave_tank"

FEW_THREADS = """using Letter = unsigned char;
__global__ void count_all(const Letter* text, int n, Letter letter, int* count) {
    int found = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) found += text[i] == letter;
    atomicAdd(count, found);
}
void count_matches(const Letter* text, int n, Letter letter, int* count) {
    cudaMemset(count, 0, sizeof(int));
    count_all<<<1, 256>>>(text, n, letter, count);
}
"""


class Goals(RunnerTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root)
        for part in ("lessons", "exercises", "solutions", "common/include"):
            shutil.copytree(SOURCE_ROOT / part, self.root / part)

    def check(self, name, status=0):
        return self.learn("check", name, "--json", status=status).exercises()[name]

    def test_a_medal_says_what_stands_before_the_next(self):
        self.write(MATCHES, self.read("solutions/challenges/plain/count_matches.cu"))
        entry = self.check("count_matches")
        self.assertEqual((entry["kind"], entry["medal"]), ("challenge", "bronze"))
        self.assert_says(entry["details"], "to silver", "atomics", "costliest line", "atomicAdd")

        self.write(MATCHES, FEW_THREADS)
        entry = self.check("count_matches")
        self.assertEqual(entry["medal"], "bronze")
        self.assertIn("has 1 block", entry["details"])

        self.solve(MATCHES)
        self.assertEqual(self.check("count_matches")["medal"], "gold")
        listed = self.learn("list", "--json").exercises()
        self.assertEqual(
            (listed["count_matches"]["medal"], listed["argmax"]["medal"]), ("gold", "")
        )
        self.write(MATCHES, "// starting again")
        self.assertEqual(self.learn("list", "--json").exercises()["count_matches"]["medal"], "")

    def test_verify_names_a_solution_that_is_missing(self):
        plain = "solutions/challenges/plain/count_matches.cu"
        (self.root / plain).unlink()
        said = self.learn("dev", "verify", "count_matches", status=1).out
        self.assert_says(said, f"there is no {plain}", "1 fault")

    def test_a_project_answers_to_any_of_its_files(self):
        self.write(f"{TANK}/mine/extra.cuh", "")
        for file in ("", "wave_tank.cu", "water.h", "mine/extra.cuh"):
            self.assertIn("A wave tank", self.learn("hint", str(self.root / TANK / file)).out)
        self.learn("hint", "solutions/projects/wave_tank/water.h", status=2)

    def test_a_project_names_its_next_milestone(self):
        shutil.copytree(
            self.root / "solutions/projects/wave_tank", self.root / TANK, dirs_exist_ok=True
        )
        first = self.read("solutions/projects/milestone_1/wave_tank/wave_tank.cu")
        self.write(f"{TANK}/wave_tank.cu", first.replace("../../wave_tank/", ""))
        entry = self.check("wave_tank", status=1)
        self.assertEqual((entry["kind"], entry["reason"]), ("project", "over-budget"))
        self.assert_says(entry["message"], "milestone 1 of 3", "keep the water on the device")

    def test_bench_remembers_the_best_time_of_a_right_answer(self):
        def run_as(lines, status=0):
            self.mock_nvcc(program="; ".join(f"echo {line}" for line in ["checking 9", *lines]))
            return self.learn("bench", "count_matches", "--json", status=status)

        self.mock_gpu()
        self.assertIn("no answer to time", run_as([], status=1).err)
        self.write(MATCHES, FEW_THREADS)
        for ms, best in ((3, 3), (2, 2), (5, 2)):
            said = run_as([f"timed {ms} 1 memory", "all checks passed"]).out
            (race,) = json.loads(said)["challenges"]
            self.assertEqual((race["ms"], race["best_ms"]), (ms, best))
        self.assertIn("is wrong at full size", run_as(["timed 1 1 memory"], status=1).err)
        self.assertTrue(self.read(".learn/best_times/count_matches.txt").startswith("2 ms"))


if __name__ == "__main__":
    main()
