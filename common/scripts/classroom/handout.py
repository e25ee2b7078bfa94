"""`learn assignment handout`: the course, with one assignment's exercises and no solutions."""

from __future__ import annotations

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from course import HANDOUT_MARK, Failure, Request, plural, say
from trees import File, Tree, read_tree, write_zip
from update.command import RECORD, record_of

from classroom.assignment import Assignment, Task, load, public_files
from classroom.marker import Marker
from classroom.sandbox import Sandbox

# Not whatever else the teacher keeps in the course's folder.
PARTS = (
    "common docs lessons learn CMakeLists.txt LICENSE .gitignore .clangd .devcontainer "
    "cuda-steps.code-workspace"
).split()
FOR_CMAKE = ("exercises/CMakeLists.txt", "exercises/targets.json")

HOW_TO = """```sh
./learn                 # checks your file each time that you save it
./learn check --all     # where you stand
./learn hand-in         # packs your answers into one ZIP
./learn update NEW.zip  # if you are sent a corrected handout. Your answers stay
```

The first run spends a minute building a simulator, so you need no GPU. See
[Setting up](docs/setup.md), and the [lessons](lessons/)."""


def as_text(words: str) -> str:
    """For Markdown."""
    return re.sub(r"([\\`*_\[\]<>|&])", r"\\\1", " ".join(words.split()))


def front_page(assignment: Assignment) -> File:
    lines = [f"# {as_text(assignment.title)}", "", "| Edit | Task | Points |", "|---|---|---|"]
    for task in assignment.tasks:
        one, worth = task.exercise, task.worth
        points = [f"{worth['points']:g}" + (", with hidden checks too" if task.hidden else "")]
        medals = [medal for medal in ("silver", "gold") if worth.get(f"{medal}_points")]
        points += [f"{worth[f'{medal}_points']:g} more for {medal}" for medal in medals]
        lines += [f"| [`{one.path}`]({one.path}) | {as_text(one.title)} | {'; '.join(points)} |"]
    return File("\n".join([*lines, "", HOW_TO, ""]).encode())


def files_for_students(request: Request, assignment: Assignment) -> Tree:
    secrets = {task.hidden for task in assignment.tasks}
    secrets |= {task.solution.get(f"{task.exercise.name}.cu") for task in assignment.tasks}
    profiles = tuple(f"exercises/{task.exercise.folder}/profiles/" for task in assignment.tasks)
    example = "common/scripts/classroom/example/"
    tree = {
        path: file
        for path, file in read_tree(request.root).items()
        if path.split("/")[0] in PARTS or path in FOR_CMAKE or path.startswith(profiles)
        if not path.startswith(example) and file.content not in secrets
    }
    tree.update(public_files(assignment.title, assignment.tasks))
    tree["README.md"] = front_page(assignment)
    tree[HANDOUT_MARK] = File(json.dumps({"name": assignment.name}).encode())
    return tree


def prove(request: Request, assignment: Assignment) -> None:
    """Better that the teacher hears of a fault than thirty students."""
    say(f"Trying the solutions and starters of {plural(len(assignment.tasks), 'exercise')} ...")
    marker = Marker(request, Sandbox(request, []))

    def fault_of(task: Task) -> str:
        name = task.exercise.name
        if not task.solution:
            return f"{name} has no solution to try its checks with: add solutions/{name}.cu"
        solved = marker.mark(task, task.solution)
        if solved["points"] < task.most_points or solved["status"] != "passed":
            said = f"{solved['message']}\n{solved['details']}".strip()
            return f"the solution of {name} does not earn full points: {said}"
        passes = marker.mark(task, task.starter)["status"] == "passed"
        return f"the starter of {name} already passes" if passes else ""

    with marker.sandbox, ThreadPoolExecutor(os.cpu_count()) as pool:
        if faults := list(filter(None, pool.map(fault_of, assignment.tasks))):
            raise Failure("\n".join(faults))


def run(request: Request) -> None:
    assignment = load(request, request.option("DIR"))
    target = Path(request.option("--output") or Path(request.option("DIR"), "handout.zip"))
    prove(request, assignment)
    tree = files_for_students(request, assignment)
    write_zip(target, {**tree, RECORD: record_of(tree)}, assignment.name + "/")
    print(f"Give students {target}. It holds no solution and no hidden check.")
