"""The command line: nvcc's flags, several files, other places and other compilers."""

import os
import shutil
from pathlib import Path

from harness import COURSE_INCLUDE, HERE, SIMCC, DriverTest

HELLO = """\
__global__ void k() { printf("hello\\n"); }
int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }
"""


class Commands(DriverTest):
    def copy_tools(self, prefix: Path) -> None:
        (prefix / "bin").mkdir()
        (prefix / "lib").mkdir()
        shutil.copy(SIMCC, prefix / "bin")
        for library in Path(SIMCC).parents[1].glob("lib/libsteps_sim*"):
            shutil.copy(library, prefix / "lib")

    def test_a_plain_program_needs_none_of_the_parts(self) -> None:
        self.write("hello.cu", HELLO)
        commands = self.simcc("-v", "hello.cu").stderr
        self.assertIn("libsteps_sim.", commands)
        self.assertNotRegex(commands, "libsteps_sim_(ptx|textures)")

    def test_several_files_with_a_makefile_s_flags(self) -> None:
        self.write("my headers/shared.h", "void launch();\n#define ONE 1\n")
        self.write("toolkit/crt/host_config.h", "")
        self.write("toolkit/cuda_runtime.h", "#error the toolkit's own header")
        self.write("data.cu", "__device__ int base = 40;\n__device__ int two() { return 2; }\n")
        self.write(
            "kernel.cu",
            "#include <shared.h>\nextern __device__ int base;\n__device__ int two();\n"
            'template <auto N> requires(N > 0) __global__ void k() { printf("%d\\n", base + two()'
            " + N); }\nvoid launch() { k<ONE * SCALE><<<1, 1>>>(); }\n",
        )
        self.write("plain.c", "int from_c(void) { int new = 0; return new; }\n")
        self.write(
            "main.cpp",
            '#include <cuda_runtime.h>\n#include "shared.h"\nextern "C" int from_c();\n'
            "int main() { launch(); return cudaDeviceSynchronize() + from_c(); }\n",
        )
        self.assert_prints(self.simcc("-dc", "data.cu", "-MF", "data.d"), "")
        self.assertTrue((self.folder / "data.d").read_text().startswith("data.o:"))
        flags = (
            "-O3 -g -lineinfo -arch=sm_86 -gencode arch=compute_75,code=sm_75 -std=c++20 -rdc=true "
            "-DSCALE=100 -Xcompiler -Wall,-fPIC -Itoolkit -L/nowhere -lcudart -lm -o program"
        )
        files = ["data.o", "kernel.cu", "plain.c", "main.cpp"]
        toolkit = str(self.folder / "toolkit")
        result = self.simcc(*flags.split(), "-I", "my headers", *files, CPATH=toolkit)
        self.assert_prints(result, "")
        self.assert_prints(self.run_program("./program"), "142\n")

    def test_a_c_file_that_includes_the_runtime_is_told_why_it_may_not(self) -> None:
        for header in ("cuda_runtime.h", "cuda_runtime_api.h"):
            self.write("plain.c", f"#include <{header}>\n")
            self.assert_fails(self.simcc("-c", "plain.c"), 1, "plain.c:1", "rename it")

    def test_a_toolkit_that_the_compiler_can_see_is_not_used(self) -> None:
        self.write("system/cufft.h", '#error "needs nvcc"\n')
        self.write("a.cu", "#include <cufft.h>\ncufftHandle plan;\n")
        result = self.simcc("-isystem", "system", "a.cu")
        self.assert_fails(result, 3, "a.cu:2", "cuFFT [unsupported]")

    def test_wrong_usage(self) -> None:
        self.write("a.cu", HELLO)
        self.write("b.cu", HELLO)
        self.write("a.txt", HELLO)
        for arguments, words in [
            ("", "no input files"),
            ("missing.cu", "there is no file"),
            ("a.txt", "ends in .cu"),
            ("a.cu --frobnicate", "unknown option"),
            ("a.cu -o", "needs a value"),
            ("a.cu -std=17", "unknown C++ version"),
            ("a.cu -ccbin no-such-compiler", "cannot find"),
            ("a.cu -o ./a.cu", "would overwrite"),
            ("-o b.cu a.cu", "would overwrite"),
            ("-x cu a.txt -o a.txt", "would overwrite"),
        ]:
            with self.subTest(arguments):
                self.assert_fails(self.simcc(*arguments.split()), 2, "steps-simcc", words)
        self.assertEqual((self.folder / "b.cu").read_text(), HELLO)

    def test_a_very_long_kernel_is_rewritten_in_good_time(self) -> None:
        head = "__device__ int g;\n__device__ int f(int x) { return x; }\n"
        body = (
            "a[0] = f(a[1]) + g;\n" * 20000
        )  # a pass over the kernel for each line would time out
        self.write("a.cu", f"{head}__global__ void k(int* a) {{ {body} }}\n")
        self.assert_prints(self.simcc("-cuda", "a.cu"), "")

    def test_a_launch_in_a_cpp_file(self) -> None:
        self.write("a.cpp", HELLO)
        self.assert_fails(self.simcc("a.cpp"), 1, "a.cpp:2", "only in a .cu file")

    def test_warnings_about_what_nvcc_may_refuse(self) -> None:
        self.write(
            "a.cu",
            "__constant__ int limit[2];\n__global__ void k(int* a) {\n"
            "    limit[a[0]] = std::min(a[0], a[1]);\n    __syncthreads;\n}\n",
        )
        result = self.simcc("-cuda", "a.cu")
        self.assertEqual(result.returncode, 0)
        self.assertIn("a.cu:3: warning: the kernel 'k' writes 'limit'", result.stderr)
        self.assertIn("a.cu:3: warning: the kernel 'k' calls std::min", result.stderr)
        self.assertIn("a.cu:4: warning: the kernel 'k' names __syncthreads without", result.stderr)
        relaxed = self.simcc("-cuda", "--expt-relaxed-constexpr", "a.cu")
        self.assertEqual(relaxed.stderr.count("warning:"), 2)

    def test_a_moved_copy_uses_its_own_files_and_leaves_none(self) -> None:
        prefix = self.folder / "déplacé, ici"
        include = prefix / "share/cuda-steps/sim/include"
        shutil.copytree(HERE.parents[1] / "include", include)
        with (include / "cuda_runtime.h").open("a") as header:
            header.write("#define FROM_THE_COPY\n")
        self.copy_tools(prefix)
        (self.folder / "link").symlink_to(prefix / "bin/steps-simcc")
        (self.folder / "temp files").mkdir()
        self.write("a.cu", f"#ifdef FROM_THE_COPY\n{HELLO}#endif\n")
        result = self.run_program(
            "./link", "--no-checks", "-O2", "a.cu", "-run", TMPDIR="temp files"
        )
        self.assert_prints(result, "hello\n")
        self.assertEqual(list((self.folder / "temp files").iterdir()), [])

    def test_precompiled_headers_are_used_only_where_they_fit(self) -> None:
        self.copy_tools(self.folder)
        self.write("a.cu", HELLO)
        self.run_program("bin/steps-simcc", "--internal-save-prelude", "-c", "a.cu")
        saved = self.folder / "lib/steps_sim_prelude.gch"
        if not saved.exists():
            self.skipTest("only g++ uses them")

        def compilations(*flags: str) -> int:
            result = self.run_program("bin/steps-simcc", "-v", *flags, "a.cu", "-run")
            self.assertEqual(result.stdout, "hello\n", result.stderr)
            return result.stderr.count("rewritten.ii")

        self.assertEqual(compilations(), 1)
        saved.write_bytes(b"from another version of the compiler")
        self.assertEqual(compilations("-Wall"), 2)
        self.assertEqual(compilations("-DNDEBUG"), 1)

    def test_the_other_compiler_builds_every_spelling(self) -> None:
        compiler = os.environ.get("STEPS_OTHER_CXX")
        if not compiler:
            self.skipTest("only one of g++ and clang++ is installed")
        for program in sorted((HERE / "programs").glob("*.cu")):
            with self.subTest(program.name):
                flags = ["-ccbin", compiler, "-Wall", "-Wextra", f"-I{COURSE_INCLUDE}"]
                self.assert_prints(self.simcc(*flags, program, "-run"), "ok\n")
