"""Runs the notebook from top to bottom, as a reader who solves its exercise, on a ZIP of the course.

It needs IPython and nbformat. With STEPS_RUNNER set, the course's tools are not built again.
"""

import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

ROOT = Path(__file__).resolve().parents[2]
EXERCISE = "02_single_block/first_kernel.cu"
sys.path.append(str(ROOT / "common/scripts"))

from trees import read_tree, write_zip


class Notebook(unittest.TestCase):
    def run_cell(self, source):
        with capture_output() as output:
            self.shell.run_cell(source).raise_error()
        print(output.stdout)
        return output.stdout

    def test_from_top_to_bottom(self):
        notebook = nbformat.read(Path(__file__).with_name("cuda_steps.ipynb"), 4)
        nbformat.validate(notebook)
        cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        starter, solution = (
            (ROOT / side / EXERCISE).read_text().strip() for side in ("exercises", "solutions")
        )
        self.assertIn(starter, "".join(cells))

        home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, home)
        write_zip(home / "course.zip", read_tree(ROOT), "cuda-steps-main/")
        self.addCleanup(os.chdir, ROOT)
        os.chdir(home)
        os.environ["IPYTHONDIR"] = str(home / "ipython")
        self.shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        self.shell.system = self.shell.system_piped  # as in a notebook
        said = ""
        for cell in cells:
            edited = cell.replace('COURSE = ""', 'COURSE = "course.zip"').replace(starter, solution)
            said += self.run_cell(edited)
            self.assertEqual(self.shell.user_ns.get("_exit_code", 0), 0, cell)
        for words in ("every sum is right", "passed", "Hint 1", "sectors", "1 answer"):
            self.assertIn(words, said)

        answer = home / "cuda-steps/exercises" / EXERCISE
        answer.write_text(starter + "\n")
        (saved,) = home.glob("answers-*.zip")
        self.run_cell(cells[0])  # a second run must leave all in place
        self.run_cell(cells[-1].replace('SAVED = ""', f'SAVED = "{saved.name}"'))
        self.assertEqual(answer.read_text().strip(), solution)


if __name__ == "__main__":
    unittest.main()
