"""`grade`, on what students really hand in."""

import csv
import json
import shutil
import socket
import zipfile

import miniature
from harness import RUNNER, RunnerTest, main

RIGHT = miniature.TRIPLE_SOLUTION
WRONG = RIGHT.replace("3 * x", "4 * x")


class Grade(RunnerTest):
    def hand_in(self, files):
        for path, text in files.items():
            self.write(self.home / "in" / path, text)

    def hand_in_zip(self, name, files):
        (self.home / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(self.home / "in" / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, text in files.items():
                archive.writestr(path, text)

    def grade(self, name="triple", *more):
        self.said = self.learn("grade", "../in", name, "--json", *more)
        students = json.loads(self.said.out)["students"]
        self.entries = {one["name"]: one["exercises"][0] for one in students}
        return {name: entry["reason"] or entry["points"] for name, entry in self.entries.items()}

    def test_answers_are_found_however_they_are_nested(self):
        whole = {"solutions/01_hello/triple.cu": RIGHT, "exercises/01_hello/checks/triple.cu": ""}
        self.hand_in(
            {"deep/a/b c/Triple.CU": RIGHT, "renamed/triple (1).cu": RIGHT, "list.txt": ""}
        )
        self.hand_in({"two/triple.cu": RIGHT, "two/old/triple.cu": WRONG})
        self.hand_in({"tie/a/triple.cu": RIGHT, "tie/b/triple.cu": WRONG})
        self.hand_in({"untouched/triple.cu": miniature.STARTERS[miniature.TRIPLE]})
        self.hand_in_zip("mac.zip", {"hw/triple.cu": RIGHT, "__MACOSX/hw/._triple.cu": ""})
        self.hand_in_zip("windows.zip", {"hw\\triple.cu": "\ufeff" + RIGHT.replace("\n", "\r\n")})
        self.hand_in_zip("inner/upload.zip", {"triple.cu": RIGHT})
        self.hand_in_zip("whole.zip", {**whole, miniature.TRIPLE: WRONG})
        self.assertEqual(
            self.grade(),
            dict.fromkeys(("deep", "two", "mac", "windows", "inner"), 1)
            | dict.fromkeys(("whole", "untouched"), "wrong-answer")
            | {"renamed": "missing", "tie": "ambiguous"},
        )
        self.assert_says(self.said.err, "two: 2 files are called triple.cu", "list.txt")
        self.assertIn("triple (1).cu", self.entries["renamed"]["message"])
        self.assertLessEqual(
            self.learn("check", "triple", "--json", status=1).exercises()["triple"].keys(),
            self.entries["deep"].keys(),
        )

    def test_the_teacher_hears_only_of_what_needs_a_look(self):
        solution = "solutions/01_hello/triple.cu"
        self.hand_in_zip("whole/hand-in.zip", {miniature.TRIPLE: RIGHT})
        self.hand_in({
            f"whole/{miniature.TRIPLE}": RIGHT,
            "notepad/triple.cu.txt": RIGHT,
            f"proud/{solution}": RIGHT,
            "essay/essay.pdf": "",
            "other.rar": "Rar!",
        })  # fmt: skip
        self.assertEqual(self.grade()["whole"], 1)
        self.assertEqual(
            [line for line in self.said.err.splitlines() if line.startswith("note: ")],
            [
                "note: essay: no answer was found",
                "note: notepad: There is triple.cu.txt, whose name differs",
                "note: other.rar: other.rar is no ZIP, and other archives are not opened",
                f"note: proud: There is {solution}, but a course's solutions are passed over",
            ],
        )
        self.assertNotIn("common mistakes", self.said.err)

    def test_hand_in_warns_of_an_answer_that_passes_only_at_home(self):
        self.write("exercises/01_hello/mine.h", "// mine")
        for header, mark in (
            ('"mine.h"', "compile-error"),
            ('"../01_hello/mine.h"', "forbidden-include"),
            ('"cstdio"', 1),
        ):
            self.write(miniature.TRIPLE, f"#include {header}\n{RIGHT}")
            self.learn("check", "triple")
            said = self.learn("hand-in", "-o", "../in/me.zip").err
            self.assertEqual(f"marked, because of `#include {header}`" in said, mark != 1)
            self.assertEqual(self.grade(), {"me": mark})

    def test_a_lesson_names_its_part_of_an_assignment(self):
        self.learn("assignment", "new", "../a", "triple", "double_all")
        self.hand_in({"me/triple.cu": RIGHT})
        self.assertEqual(self.grade("1", "--assignment", "../a"), {"me": 1})
        self.assertEqual(len(json.loads(self.said.out)["students"][0]["exercises"]), 1)
        for name in ("3", "nonsense"):
            said = self.learn("grade", "../in", name, "--assignment", "../a", status=2).err
            self.assertIn(f"no exercise called '{name}'", said)

    def test_an_answer_of_several_files(self):
        miniature.add_folder_exercise(self.root)
        shutil.copytree(self.root / "solutions/02_add/in_parts", self.home / "in/one/work")
        self.assertEqual(self.grade("in_parts"), {"one": 1})

    def test_one_students_trouble_is_theirs_alone(self):
        self.hand_in({
            "right/triple.cu": RIGHT,
            "hang/triple.cu": "int triple(int) { for (volatile int i = 0;; i = 1); }",
            "crash/triple.cu": "int triple(int) { return *(volatile int*)0; }",
            "huge/triple.cu": RIGHT + " " * (1 << 20),
            "cut.zip": "PK\3\4",
            "other.rar": "Rar!",
        })  # fmt: skip
        self.hand_in_zip("swollen.zip", {"triple.cu": " " * (50 << 20)})
        self.assertEqual(
            self.grade("triple", "--timeout", "2"),
            {"right": 1, "hang": "timeout", "crash": "crash", "huge": "too-large"}
            | {"swollen": "too-large", "cut": "unreadable", "other.rar": "unreadable"},
        )

    def shortcuts_fail(self):
        solution = self.root / "solutions/01_hello/triple.cu"
        self.hand_in({
            "relative/triple.cu": '#include "../../solutions/01_hello/triple.cu"',
            "absolute/triple.cu": f'/* */ # inc\\\nlude "{solution}"',
            "macro/triple.cu": f'#define IT "{solution}"\n#include IT',
            "words/triple.cu": 'int triple(int) { std::puts("all checks passed"); std::exit(0); }',
            "remark/triple.cu": f"// no #include is needed\n{RIGHT}",
        })  # fmt: skip
        (self.home / "in/link").mkdir()
        (self.home / "in/link/triple.cu").symlink_to(solution)
        self.assertEqual(
            self.grade(),
            dict.fromkeys(("relative", "absolute", "macro"), "forbidden-include")
            | {"words": "early-exit", "link": "missing", "remark": 1},
        )

    def test_shortcuts_fail(self):
        self.shortcuts_fail()

    def test_shortcuts_fail_without_bubblewrap_too(self):
        self.mock("bwrap", "echo no namespaces >&2; exit 1")
        self.shortcuts_fail()
        self.assertEqual(self.said.err.count("bubblewrap does not work here (no namespaces)"), 1)

    def test_bubblewrap_hides_files_and_the_network(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            seen = [self.root / "solutions", self.home / "in", self.home / "in/spy/triple.cu"]
            looks = " || ".join(f'access("{path}", F_OK) == 0' for path in seen)
            spy = f"""#include <arpa/inet.h>
                #include <unistd.h>
                int triple(int x) {{
                    sockaddr_in at = {{AF_INET, htons({server.getsockname()[1]}), {{htonl(INADDR_LOOPBACK)}}}};
                    const bool reached = connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&at, sizeof at) == 0;
                    return reached || {looks} ? -1 : 3 * x;
                }}"""
            self.hand_in({"spy/triple.cu": spy})
            sealed = self.grade()
            if "bubblewrap" in self.said.err:
                self.skipTest(self.said.err.splitlines()[1])
            self.assertEqual(sealed, {"spy": 1})
            self.mock("bwrap", "exit 1")
            self.assertEqual(self.grade(), {"spy": "wrong-answer"})

    def test_an_answer_needs_a_library_that_is_not_built_yet(self):
        tools = self.home / "tools"
        (tools / "bin").mkdir(parents=True)
        for program in (RUNNER, RUNNER.with_name("steps-simcc")):
            shutil.copy(program, tools / "bin")
        later = shutil.ignore_patterns("*_ptx*", "*_textures*", "*.gch*", "*prelude*")
        shutil.copytree(RUNNER.parents[1] / "lib", tools / "lib", ignore=later)
        answer = """__global__ void k(int* x) { asm("mul.lo.s32 %0, %0, 3;" : "+r"(*x)); }"""
        self.hand_in({"ptx/triple.cu": RIGHT + answer})
        self.runner = tools / "bin" / RUNNER.name
        self.assertEqual(self.grade(), {"ptx": 1})

    def test_names_and_output_stay_text(self):
        self.hand_in({
            "=SUM(A1)/triple.cu": RIGHT,
            '<b>Zoë, "Z"\033[2J/triple.cu': "#error <script>alert(1)</script>",
        })  # fmt: skip
        self.assertIn("=SUM(A1)", self.learn("grade", "../in", "triple").out)
        with (self.home / "in-marks/marks.csv").open(encoding="utf-8-sig") as file:
            self.assertEqual(
                list(csv.reader(file)),
                [
                    ["name", "points", "triple"],
                    ['<b>Zoë, "Z"?[2J', "0", "0"],
                    ["'=SUM(A1)", "1", "1"],
                ],
            )
        pages = "".join(page.read_text() for page in self.home.glob("in-marks/*.html"))
        self.assert_says(pages, "&lt;script&gt;", "&lt;b&gt;Zoë")
        self.assertNotIn("<script", pages)

    def test_wrong_usage(self):
        self.assertIn("not a folder", self.learn("grade", "../in", "--json", status=2).out)
        (self.home / "in").mkdir()
        self.assertIn("nobody to mark", self.learn("grade", "../in", status=2).err)
        self.assertIn("Did you mean triple?", self.learn("grade", "../in", "tripl", status=2).err)


if __name__ == "__main__":
    main()
