"""A lesson's Python program, with packages that the tests make up."""

import json
import subprocess
import sys

import harness

LIBRARY = """__global__ void count(int* values) { values[threadIdx.x] = threadIdx.x; }
extern "C" int last_of(int n) {
    int* values = nullptr;
    int last = 0;
    cudaMalloc(&values, 8 * sizeof(int));
    count<<<1, n>>>(values);
    cudaMemcpy(&last, values + 7, sizeof last, cudaMemcpyDeviceToHost);
    cudaFree(values);
    return last;
}
"""

SCRIPT = """import ctypes, os, sys
print(sys.argv[2:], "GPUs:", repr(os.environ.get("CUDA_VISIBLE_DEVICES")), flush=True)
print("last:", ctypes.CDLL(os.environ["STEPS_LIBRARY"]).last_of(int(sys.argv[1])))
"""


class PythonProgram(harness.RunnerTest):
    def setUp(self) -> None:
        super().setUp()
        program = {
            "name": "04_script",
            "sources": ["library.cu"],
            "script": "script.py",
            "python": ["abacus>=2.10"],
        }
        self.write("lessons/04_snake/lesson.json", json.dumps({"programs": [{}, program]}))
        self.write("lessons/04_snake/README.md", "# Lesson 04: Snake\n")
        self.write("lessons/04_snake/main.cu", "int main() {}\n")
        self.write("lessons/04_snake/library.cu", LIBRARY)
        self.write("lessons/04_snake/script.py", SCRIPT)

    def install(self, version: str) -> None:
        venv = self.root / ".venv"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
        packages = next(venv.glob("lib/*/site-packages"))
        self.write(packages / "abacus-0.dist-info/METADATA", f"Name: abacus\nVersion: {version}\n")

    def test_debug_says_that_it_takes_no_script(self) -> None:
        said = self.learn("debug", "04_script", "--at", "1", status=2).err
        self.assertIn("04_script is a Python script", said)

    def test_a_missing_package_comes_with_the_commands_that_install_it(self) -> None:
        self.assert_says(
            self.learn("run", "04_script", status=77).err,
            "the Python package abacus was not found by python3",
            "python3 -m venv .venv\n    .venv/bin/pip install 'abacus>=2.10'\n",
        )

    def test_versions_are_compared_as_numbers(self) -> None:
        self.install("2.9.1+cpu")
        self.assert_says(self.learn("run", "04_script", status=77).err, "(only 2.9.1+cpu)")

    def test_a_named_python_comes_before_the_courses_own(self) -> None:
        self.install("2.10.0")
        self.env["STEPS_PYTHON"] = sys.executable
        self.assert_says(self.learn("run", "04_script", status=77).err, " -m pip install 'abacus")
        self.env["STEPS_PYTHON"] = "no/such/python"
        self.assert_says(self.learn("run", "04_script", status=1).err, "such/python did not run")

    def test_the_script_gets_its_library_and_arguments(self) -> None:
        self.install("2.10.0")
        run = self.learn("run", "lessons/04_snake/script.py", "--", "8", "it's $HOME")
        self.assertEqual(run.out, "[\"it's $HOME\"] GPUs: ''\nlast: 7\n")

    def test_a_mistake_is_reported_at_its_line(self) -> None:
        self.install("3.0")
        run = self.learn("run", "04_script", "--", "9", status=3)
        self.assert_says(run.err, "library.cu:1", "[out-of-bounds]")

    def test_on_a_gpu_nvcc_makes_the_library(self) -> None:
        self.install("2.10.0")
        self.write("lessons/04_snake/script.py", "import os\nprint(sorted(os.environ))")
        self.mock_gpu()
        self.mock_nvcc(compiling='echo "$@"; exit')
        run = self.learn("run", "04_script", "--gpu")
        self.assert_says(run.text, "04_script.so -shared -Xcompiler=-fPIC", "'STEPS_LIBRARY'")
        self.assertNotIn("CUDA_VISIBLE_DEVICES", run.out)


if __name__ == "__main__":
    harness.main()
