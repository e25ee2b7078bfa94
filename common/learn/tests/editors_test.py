"""gdb and clangd, on the real course's files."""

import shutil
import subprocess

from harness import PATIENCE, SOURCE_ROOT, RunnerTest, main
from miniature import DOUBLE_ALL

KERNEL = """#include <cmath>
__global__ void fill(float* out, int n) {
    const int i = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[i] = sqrtf(i - n);
    __syncthreads();
    const int twice = 2 * i;
    out[i] = twice;
}
int main(int argc, char**) {
    float* out;
    cudaMalloc(&out, 1024);
    fill<<<4, dim3(8, 8)>>>(out, 100 + argc);
    printf("status %d\\n", cudaDeviceSynchronize());
}
"""


ONE_BLOCK = """__global__ void fill(int* out) {
    out[threadIdx.x] = 1;
}
void launch() {
    int* out;
    cudaMalloc(&out, 1024);
    fill<<<1, 8>>>(out);
    cudaFree(out);
}
"""


class Debugger(RunnerTest):
    def debug(self, words, typed):
        if not shutil.which("gdb"):
            self.skipTest("gdb was not found")
        return subprocess.check_output(
            [self.runner, "debug", *words],
            input=typed,
            cwd=self.root,
            env=self.env,
            text=True,
            timeout=PATIENCE,
        )

    def test_it_stops_in_the_chosen_thread_alone(self):
        self.write("my kernel.cu", KERNEL)
        words = ["my kernel.cu", "--at", "6", "--block", "2", "--thread", "3,5", "--", "x"]
        said = self.debug(words, "print i\nprint n\nnext\nprint twice\ncontinue\n")
        self.assert_says(said, "$1 = 171", "$2 = 102", "$3 = 342", "status 0", "exited normally")

    def test_a_kernel_that_uses_only_its_thread_index_and_lies_apart_from_main(self):
        self.write("mine/kernel.cu", ONE_BLOCK)
        self.write("mine/main.cpp", "void launch();\nint main() { launch(); }\n")
        typed = "print threadIdx.x\nprint blockIdx.x\nprint blockDim.x\nprint gridDim.x\ncontinue\n"
        said = self.debug(["mine", "--at", "2", "--thread", "5"], typed)
        self.assert_says(said, "$1 = 5", "$2 = 0", "$3 = 8", "$4 = 1", "exited normally")

    def test_it_does_not_stop_at_the_same_line_of_the_checker(self):
        self.solve(DOUBLE_ALL)
        checker = self.read("exercises/02_add/checks/double_all.cu")
        line = checker[: checker.index("work(")].count("\n") + 1
        answer = self.read(DOUBLE_ALL)
        above = answer[: answer.index("*= 2")].count("\n")
        self.write(DOUBLE_ALL, "\n" * (line - 1 - above) + answer)
        for place in (f"{line}", f"double_all.cu:{line}"):
            said = self.debug(["double_all", "--at", place], "print i\n")
            self.assertIn("$1 = 0", said)
            self.assertNotIn("checks/", said)

    def test_wrong_usage(self):
        self.assertIn("--at 21", self.learn("debug", "2", status=2).err)
        said = self.learn("debug", "2", "--at", "3", "--thread", "1;2", status=2).err
        self.assertIn("--thread takes X", said)
        (self.ordinary_tools / "gdb").unlink(missing_ok=True)
        self.assertIn("gdb was not found", self.learn("debug", "2", "--at", "3", status=1).err)


class Clangd(RunnerTest):
    def errors_in(self, file):
        clangd = shutil.which("clangd-19") or shutil.which("clangd")
        if not clangd:
            self.skipTest("clangd was not found")
        command = [clangd, f"--check={file}", "--check-lines=1", "--log=error"]
        log = subprocess.run(command, capture_output=True, text=True, check=False).stderr
        return "\n".join(line for line in log.splitlines() if "] Line " in line)

    def test_only_real_mistakes_are_marked(self):
        for part in ("common/editor", "common/include", "common/sim/include"):
            shutil.copytree(SOURCE_ROOT / part, self.root / part, dirs_exist_ok=True)
        shutil.copy(SOURCE_ROOT / ".clangd", self.root)
        for lesson in sorted(SOURCE_ROOT.glob("solutions/[0-9]*"))[::4]:
            with self.subTest(lesson.name):
                self.assertEqual(self.errors_in(min(lesson.glob("*.cu"))), "")
        self.assertEqual(self.errors_in(self.write("exercises/a/a.cu", KERNEL)), "")
        wrong = self.write("exercises/a/b.cu", KERNEL.replace("threadIdx.y", "threadIdx.w"))
        self.assertIn("no member named 'w'", self.errors_in(wrong))


if __name__ == "__main__":
    main()
