"""`profile`: mock profilers replay an H100's recorded output, and the simulator runs for real."""

import json
import shlex
import subprocess

from harness import PATIENCE, SOURCE_ROOT, RunnerTest, main

RECORDED = SOURCE_ROOT / "common/learn/profile/recorded"

# Leaves $output naming what follows -o, and "$@" holding the program and its arguments.
FIND_OUTPUT = """echo "$@" >>calls
while [ "$1" != -o ]; do shift; done
output=$2; shift 2
case $1 in --kernel-name=*) shift ;; esac
"""

NSYS = f"""mode=$1
{FIND_OUTPUT}
if [ "$mode" = profile ]; then : >"$output"; exec "$@"; fi
: >"$output.sqlite"
for table in "$RECORDED"/nsys/*.csv; do cp "$table" "$output"_"${{table##*/}}"; done
"""

NCU = f"""if [ "$1" = --import ]; then exec cat "$RECORDED/$NCU_CSV"; fi
{FIND_OUTPUT}
echo '==PROF== Connected to process 1'
: >"$output"
exec "$@"
"""

# As ncu words it. The recording machine had the permission, so this line is not from there.
NO_PERMISSION = (
    "==ERROR== ERR_NVGPUCTRPERM - The user does not have permission to access NVIDIA GPU "
    "Performance Counters on the target device 0."
)

PATTERNS = """#include <cstdlib>
__global__ void copy(const float* in, float* out, int stride, int shift) {
    out[threadIdx.x] = in[threadIdx.x * stride + shift];
}
template <int Width>
__global__ void column(float* out) {
    __shared__ float tile[32][Width];
    tile[threadIdx.x][0] = 1;
    out[threadIdx.x] = 2;
}
__global__ void alternate(float* out) {
    if (threadIdx.x % 2 == 0) {
        out[threadIdx.x / 2] = 1;
    }
}
__global__ void idle() {}
int main(int, char** argv) {
    float *in, *out;
    cudaMalloc(&in, 4096);
    cudaMalloc(&out, 4096);
    cudaMemset(in, 0, 4096);
    for (int i = 0; i < 3; ++i) copy<<<1, 32>>>(in, out, 1, 0);
    copy<<<1, 32>>>(in, out, 1, 1);
    copy<<<1, 32>>>(in, out, 8, 0);
    column<32><<<1, 32>>>(out);
    column<33><<<1, 32>>>(out);
    alternate<<<1, 1024>>>(out);
    alternate<<<1, 128>>>(out);
    idle<<<dim3(2, 3), 1>>>();
    cudaDeviceSynchronize();
    return argv[1] ? std::atoi(argv[1]) : 0;
}
"""


class RealProfilers(RunnerTest):
    def setUp(self) -> None:
        super().setUp()
        self.env.update(RECORDED=str(RECORDED), NCU_CSV="ncu_adds.csv")
        self.mock_gpu()
        self.mock_nvcc(program='echo "it ran"; exit ${1-0}')
        self.mock("nsys", NSYS)
        self.mock("ncu", NCU)

    def test_nsys_weighs_copies_against_kernels_and_is_a_gpu_s_default(self) -> None:
        words = " ".join(self.learn("profile", "2").out.split())
        self.assert_says(
            words,
            "it ran",
            "memcpy Host-to-Device 2 23.872 75.5% 134.218 5.6",
            "kernel add 7 0.530 1.7%",
            " upload 1 24.422",
            "Copies took 31.081 ms, and kernels 0.530 ms. A faster kernel would gain little",
        )
        self.assertFalse(list(self.root.glob(".learn/profiles/*.sqlite")))

    def test_the_commands_shown_are_the_commands_run(self) -> None:
        run = self.learn("profile", "2", "--nsys", "--", "0", "two words")
        shown = [shlex.split(line)[2:] for line in run.err.splitlines() if line.startswith("$ ")]
        self.assertEqual([" ".join(words) for words in shown], self.read("calls").splitlines())
        self.assertEqual(shown[0][-2:], ["0", "two words"])

    def test_an_earlier_report_is_kept(self) -> None:
        self.write(".learn/profiles/02_add-1.ncu-rep", "before")
        self.assertIn("ncu-ui .learn/profiles/02_add-2", self.learn("profile", "2", "--ncu").err)
        self.assertEqual(self.read(".learn/profiles/02_add-1.ncu-rep"), "before")

    def test_ncu_tells_waste_from_wide_loads(self) -> None:
        run = self.learn("profile", "2", "--ncu")
        self.assertNotIn("==PROF==", run.text)
        program, _, _, strided, _, wide = run.out.split("\n\n")
        self.assertEqual(program, "it ran")
        self.assert_says(
            strided,
            "add_strided<<<dim3(32768, 8), 256>>>: 2.7239 ms",
            "3150 GB/s, 94% of the peak",
            "32.0 per load request",
            "85% of a possible 100%; 8 blocks an SM, limited by warps",
            "uncoalesced accesses: 88%",
        )
        self.assert_says(wide, "16.0 per load request", "verdict     memory bandwidth")

    def test_ncu_reports_bank_conflicts(self) -> None:
        self.env["NCU_CSV"] = "ncu_transpose.csv"
        said = self.learn("profile", "2", "--kernel", "transpose_tiled").out
        # 2048 x 2048 elements are 131072 requests, each of which takes 31 extra passes.
        self.assert_says(said, f"{131072 * 31} bank conflicts", "verdict     bank conflicts")
        self.assertIn("--kernel-name=transpose_tiled", self.read("calls"))

    def test_ncu_s_verdict_names_what_the_kernel_s_lesson_blames(self) -> None:
        self.env["NCU_CSV"] = "ncu_bottlenecks.csv"
        _, *launches = self.learn("profile", "2", "--ncu").out.split("\n\n")
        verdicts = {
            launch.split("<<<")[0]: launch.split("verdict")[1].split(":")[0].strip()
            for launch in launches
        }
        expected = {
            "matmul_naive": "the L1 cache is busy",
            "stencil_global": "the SMs are busy",  # the L1 cache is too, but less so
            "transpose_wide": "memory bandwidth",  # in spite of its bank conflicts
            "histogram_global": "global atomics",  # which are scattered, too
            "sum_atomic": "global atomics",
            "sum_wide": "too few blocks",  # its second launch
            "scan_chained": "waiting",
            "matmul_shared_tiles": "shared memory is busy",
        }
        self.assertEqual(verdicts, expected)

    def test_json_stands_alone_and_a_failing_program_keeps_its_status(self) -> None:
        run = self.learn("profile", "2", "--ncu", "--json", "--", "5", status=5)
        self.assertEqual(json.loads(run.out)["launches"][2]["global_load_sectors"], 2**27)
        timeline = json.loads(self.learn("profile", "2", "--json", "--", "5", status=5).out)
        self.assertEqual(timeline["kernels"], [{"name": "add", "count": 7, "ms": 0.529511}])

    def test_a_metric_that_is_missing_is_not_taken_for_zero(self) -> None:
        table = (RECORDED / "ncu_adds.csv").read_text()
        self.write("odd.csv", table.replace('"2723904"', '"n/a"'))
        self.env.update(RECORDED=str(self.root), NCU_CSV="odd.csv")
        self.assertIn("gpu__time_duration", self.learn("profile", "2", "--ncu", status=1).err)

    def test_a_chip_without_some_counters_still_gets_the_rest(self) -> None:
        table = (RECORDED / "ncu_adds.csv").read_text()
        self.write("orin.csv", table.replace("dram__", "gone__").replace("__dram", "__gone"))
        self.env.update(RECORDED=str(self.root), NCU_CSV="orin.csv")
        said = self.learn("profile", "2", "--ncu").out
        self.assert_says(said, "bandwidth   not measured", "uncoalesced accesses: 88%", "none: ")
        self.assertNotIn("nan", said)
        launches = json.loads(self.learn("profile", "2", "--ncu", "--json").out)["launches"]
        self.assertIsNone(launches[0]["bandwidth_percent"])

    def test_an_nsys_with_the_older_names(self) -> None:
        self.write("old/nsys/gpukernsum.csv", (RECORDED / "nsys/cuda_gpu_kern_sum.csv").read_text())
        self.env["RECORDED"] = str(self.root / "old")
        for status in (0, 1):
            self.mock("nsys", f'case "$*" in *cuda_gpu_kern_sum*) exit {status} ;; esac\n{NSYS}')
            self.assertIn("kernel add", self.learn("profile", "2").out)

    def test_ncu_is_the_default_where_there_is_no_nsys(self) -> None:
        (self.home / "bin/nsys").unlink()
        self.assertIn("verdict", self.learn("profile", "2").out)

    def test_no_permission_gets_its_cause_and_its_fix(self) -> None:
        for stream in (1, 2):
            self.mock("ncu", f"echo '{NO_PERMISSION}' >&{stream}; exit 1")
            said = self.learn("profile", "2", "--ncu", status=1).err
            self.assert_says(said, "only administrators", "NVreg_RestrictProfiling", "--sim")

    def test_no_report(self) -> None:
        self.mock("ncu", 'cat "$RECORDED/ncu_no_kernels.txt"')
        said = self.learn("profile", "2", "--kernel", "nosuch", status=1).err
        self.assertIn("launched no kernel called nosuch", said)
        self.mock("nsys", "echo broken; exit 1")
        self.assert_says(self.learn("profile", "2", status=1).text, "broken", "wrote no report")

    def test_a_missing_profiler_or_gpu_gets_its_cause_and_its_fix(self) -> None:
        for tool, product in (("nsys", "nsight-systems"), ("ncu", "nsight-compute")):
            (self.home / "bin" / tool).unlink()
            said = self.learn("profile", "2", f"--{tool}", status=1).err
            self.assert_says(said, f"{tool} was not found", product, "--sim")
        (self.home / "bin/nvidia-smi").unlink()
        said = self.learn("profile", "2", "--ncu", status=1).err
        self.assert_says(said, "no NVIDIA driver", "--sim")

    def test_time_out(self) -> None:
        self.mock_nvcc(program="sleep 60")
        self.assertIn("timed out", self.learn("profile", "2", "--timeout", "0.2", status=1).err)

    def test_wrong_usage(self) -> None:
        for words, says in {
            "": "say what to profile",
            "2 --nsys --ncu": "choose one",
            "2 --sim --ncu": "choose one",
            "2 --nsys --kernel add": "--kernel goes with",
            "1": "no kernel to profile",
            "double_al": "Did you mean double_all",
        }.items():
            self.assertIn(says, self.learn("profile", *words.split(), status=2).err)


class Simulator(RunnerTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("patterns.cu", PATTERNS)

    def test_waste_is_put_into_words_and_good_code_is_left_in_peace(self) -> None:
        parts = self.learn("profile", "patterns.cu").out.strip().split("\n\n")
        good, shifted, strided, clashing, padded, divergent, tiny, idle = parts
        self.assert_says(good, "copy<<<1, 32>>>, each of 3 launches", "patterns.cu:3: out[")
        self.assert_says(shifted, "5.0 per request, where 4.0 would do", "25% more sectors")
        self.assert_says(strided, "1 request, 32 sectors", "loads touch 8 times the sectors")
        self.assert_says(clashing, "31 bank conflicts", "Up to 32 threads", "in all")
        self.assert_says(divergent, "32 divergent", "go different ways")
        self.assert_says(idle, "idle<<<dim3(2, 3), 1>>>", "touches no global or shared memory")
        self.assertNotIn("waste", good + padded + tiny + idle)

    def test_json_lists_one_kernel_s_launches_in_order(self) -> None:
        words = ("patterns.cu", "--sim", "--json", "--kernel", "column", "--", "5")
        launches = json.loads(self.learn("profile", *words, status=5).out)["launches"]
        conflicts = [(launch["kernel"], launch["shared_bank_conflicts"]) for launch in launches]
        self.assertEqual(conflicts, [("column<32>", 31), ("column<33>", 0)])

    def test_the_program_reads_its_input_with_json_too(self) -> None:
        self.write(
            "asks.cu",
            "#include <cstdio>\n__global__ void idle() {}\n"
            'int main() { int n = 1; if (scanf("%d", &n) == 1) idle<<<n, 1>>>(); }\n',
        )
        said = subprocess.check_output(
            [self.runner, "profile", "asks.cu", "--sim", "--json"],
            input="7\n",
            cwd=self.root,
            env=self.env,
            text=True,
            timeout=PATIENCE,
        )
        self.assertEqual(json.loads(said)["launches"][0]["blocks"], 7)

    def test_a_large_launch_says_that_it_was_sampled(self) -> None:
        self.edit("patterns.cu", "dim3(2, 3), 1", "8192, 256")
        self.edit("patterns.cu", "idle() {}", "idle() { for (int i = 0; i < 40; ++i) {} }")
        said = self.learn("profile", "patterns.cu", "--kernel", "idle").out
        self.assertIn("of the 8192 blocks were sampled", said)

    def test_nothing_to_count(self) -> None:
        self.write("empty.cu", "int main() {}\n")
        self.assertIn("launched no kernel", self.learn("profile", "empty.cu", status=1).err)
        self.assertIn("it calls cuBLAS", self.learn("profile", "3", status=1).err)


if __name__ == "__main__":
    main()
