"""`run`, `hint`, `diff`, `list`, no command at all, and wrong usage."""

import json

from harness import RunnerTest, main
from miniature import DOUBLE_ALL, TRIPLE


class Run(RunnerTest):
    def test_output_status_and_arguments(self) -> None:
        run = self.learn("run", "02", "--", "7", status=7)
        self.assertEqual(sorted(run.out.splitlines()), sorted(f"block {i}" for i in range(12)))
        self.assertIn("lessons/02_add/main.cu on the simulator", run.err)

    def test_seed_chooses_the_order(self) -> None:
        first, again, other = (self.learn("run", "2", "--seed", seed).out for seed in "556")
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_all_skips_with_a_reason(self) -> None:
        run = self.learn("run", "all")
        self.assertTrue(run.out.startswith("hello from the CPU\nblock"))
        self.assert_says(run.err, "it calls cuBLAS", "2 lessons ran", "1 skipped, 0 failed")
        self.assertIn("needs an NVIDIA GPU", self.learn("run", "real", status=1).err)

    def test_all_goes_on_after_a_failure(self) -> None:
        self.write("lessons/01_hello/main.cpp", "int main() { return 5; }")
        run = self.learn("run", "all", status=5)
        self.assert_says(run.text, "block 0", "1 failed: 01_hello")

    def test_mistake_with_and_without_checks(self) -> None:
        self.write(
            "a file.cu",
            "__global__ void race(int* p) { *p = threadIdx.x; }\n"
            "int main() { int* p; cudaMalloc(&p, 4); race<<<1, 2>>>(p); cudaFree(p); }\n",
        )
        self.assertIn("a file.cu:1: error:", self.learn("run", "a file.cu", status=3).err)
        self.assertNotIn("error", self.learn("run", "a file.cu", "--no-checks").err)

    def test_a_file_with_an_odd_name(self) -> None:
        name = "a\x1b]0;title\x07.CU"
        self.write(name, "__global__ void k(int* p) { *p = 0; }\nint main() { k<<<1, 1>>>(0); }\n")
        said = self.learn("run", name, status=3).text
        self.assertIn("a?]0;title?.CU:1: error:", said)
        self.assertNotIn("\x1b", said)

    def test_advice_after_sh_learn_can_be_typed(self) -> None:
        self.write("learn", "")
        self.env["STEPS_INVOKED_AS"] = "learn"
        self.assertIn("`sh learn run a.CU`", self.learn("a.CU", status=2).err)
        (self.root / "learn").chmod(0o755)
        self.assertIn("`./learn run a.CU`", self.learn("a.CU", status=2).err)

    def test_timeout(self) -> None:
        self.write_endless_answer()
        self.assertIn("timed out", self.learn("run", "triple", "--timeout=0.2", status=1).err)

    def test_build_failure(self) -> None:
        self.write("broken.cu", "int main() { oops }\n")
        self.assertIn("broken.cu:1:", self.learn("run", "broken.cu", status=1).err)

    def test_gpu_is_chosen_when_it_works(self) -> None:
        self.mock_nvcc(program="echo built by nvcc")
        self.assertIn("block", self.learn("run", "2").out)
        self.mock_gpu()
        self.assertEqual(self.learn("run", "2").out, "built by nvcc\n")


class Guidance(RunnerTest):
    def test_no_terminal_runs_the_current_lesson(self) -> None:
        self.assert_says(self.learn().out, "hello from the CPU", "01_hello/README.md", TRIPLE)
        self.learn("hint", "double_all")
        self.assert_says(self.learn().out, "block 0", DOUBLE_ALL)
        self.learn("hint", "real_only")
        self.assertIn(TRIPLE, self.learn().out)

    def test_hints_come_one_at_a_time(self) -> None:
        counts = [self.learn("hint").out.count("Hint ") for _ in range(4)]
        self.assertEqual(counts, [1, 2, 3, 3])
        self.assertIn("diff triple", self.learn("hint").err)
        self.assertNotIn("a push", self.learn("hint", "double_all").out)

    def test_diff_ignores_line_ends(self) -> None:
        (self.root / TRIPLE).write_bytes(self.read(TRIPLE).replace("\n", "\r\n").encode())
        changed = [line for line in self.learn("diff").out.splitlines() if line[0] in "+-"]
        self.assertEqual(
            changed,
            [
                f"--- {TRIPLE}",
                "+++ solutions/01_hello/triple.cu",
                "-int triple(int x) { return x; /* TODO */ }",
                "+int triple(int x) { return 3 * x; }",
            ],
        )

    def test_diff_after_a_pass_does_not_give_the_next_answer_away(self) -> None:
        self.solve(TRIPLE)
        self.learn("check")
        run = self.learn("diff")
        self.assertEqual((run.out, run.err), ("", f"{TRIPLE} is the same as the solution.\n"))

    def test_list(self) -> None:
        self.assertEqual(list(self.statuses()), ["triple", "double_all", "copy_fast", "real_only"])
        self.assertEqual(list(self.statuses().values()), ["todo", "todo", "todo", "skipped"])
        self.assert_says(self.learn("list").out, "Lesson 02: Adding", "> todo    triple")


class BadInput(RunnerTest):
    def test_wrong_usage_exits_2_and_says_what_to_do(self) -> None:
        self.write("vector.cu", "")
        cases = {
            "check tripel": "Did you mean triple?",
            "hint double-all": "Did you mean double_all?",
            "diff copy": "Did you mean copy_fast?",
            "reset trple": "Did you mean triple?",
            "reset": "name the exercise",
            "reset 2": "double_all, copy_fast",
            "run 02_ad": "Did you mean 02_add?",
            "run 9": "from 01 to 03",
            "run vectr.cu": "Did you mean vector.cu?",
            "run lessons": "is a folder",
            "run": "say what to run",
            "run 2 1000": "after two dashes",
            "run 2 --sim --gpu": "not both",
            "run 2 --seed x": "whole number",
            "run 2 --gpu --no-checks": "for the simulator",
            "check --timeout 0": "above 0",
            "check --timeout nan": "above 0",
            "check --jobs 0": "from 1 up",
            "check triple --all": "not both",
            "check --solution": "Did you mean --solutions?",
            "run 2 -seed 3": "Did you mean --seed?",
            "run 2 --time=3": "Did you mean --timeout?",
            "run 2 --cpu": "'--cpu'. Try --help.",
            "run 2 -O2": "'-O2'. Try --help.",
            "check --seed": "'--seed'. Try --help.",
            "chekc": "Did you mean check?",
            "3": "run 3",
            "list --course nowhere": "is not a course",
        }
        for words, advice in cases.items():
            with self.subTest(words):
                run = self.learn(*words.split(), status=2)
                self.assertIn(advice, run.err)
                self.assertEqual(run.out, "")

    def test_json_is_json_even_after_an_error(self) -> None:
        run = self.learn("check", 'no"such', "--json", status=2)
        self.assertIn('no"such', json.loads(run.out)["error"])

    def test_outside_a_course(self) -> None:
        self.assertIn("init my-course", self.learn("list", status=2, cwd=self.home).err)

    def test_damaged_manifest_spares_the_other_lessons(self) -> None:
        self.write("exercises/02_add/exercises.toml", "[[exercise]]\nname = \n")
        self.solve(TRIPLE)
        run = self.learn("check", "--all", status=1)
        self.assert_says(run.text, "exercises/02_add/exercises.toml:2:", "1 passed, 0 failed")


if __name__ == "__main__":
    main()
