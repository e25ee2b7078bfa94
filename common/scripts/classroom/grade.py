"""`learn grade`: marks a class."""

from __future__ import annotations

import json
import os
import shutil
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from course import USAGE, Failure, Request, plural, printable, say

from classroom.assignment import Assignment, Task, course_tasks, load
from classroom.marker import Entry, Marker, failure
from classroom.reports import NOT_READ, Reports, Student
from classroom.sandbox import Sandbox
from classroom.submissions import Found, answers_of, students_in


@dataclass
class Pending:
    verdict: Future[Entry]
    path: str
    note: str
    is_untouched: bool

    def entry(self) -> Entry:
        entry = {**self.verdict.result(), "file": self.path, "note": self.note}
        entry["message"] = ". ".join(filter(None, [entry["message"], self.note]))
        return {**entry, "untouched": self.is_untouched}


def mark_found(marker: Marker, task: Task, found: Found) -> Entry:
    if task.entry.get("needs_gpu"):
        return {**failure(task, "", "it needs an NVIDIA GPU"), "status": "skipped"}
    if found.refusal:
        return failure(task, found.refusal.reason, str(found.refusal))
    return marker.mark(task, found.answer)


def marked(
    request: Request, assignment: Assignment, students: list[tuple[str, Path]], secrets: list[Path]
) -> Iterator[Student]:
    """In order. Only a few students' answers are in memory at once."""
    jobs = int(request.option("--jobs") or os.cpu_count() or 1)
    starters: dict[str, Future[Entry]] = {}  # many hand these in, and one verdict serves all
    queue: deque[tuple[str, list[Pending]]] = deque()
    marker = Marker(request, Sandbox(request, secrets))
    with ThreadPoolExecutor(jobs) as pool, marker.sandbox:

        def begin(task: Task, found: Found) -> Pending:
            is_untouched = task.exercise.is_starter(found.answer)
            verdict = starters.get(task.exercise.name) if is_untouched else None
            verdict = verdict or pool.submit(mark_found, marker, task, found)
            if is_untouched:
                starters[task.exercise.name] = verdict
            return Pending(verdict, found.path, found.note, is_untouched)

        def oldest() -> Student:
            name, pending = queue.popleft()
            return Student(" ".join(printable(name).split()), [one.entry() for one in pending])

        try:
            for name, path in students:
                answers = answers_of(path, [task.exercise for task in assignment.tasks])
                queue.append((name, list(map(begin, assignment.tasks, answers))))
                if len(queue) > 4 * jobs:
                    yield oldest()
            while queue:
                yield oldest()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        bar = f"  [{'#' * (40 * done // total):40}] {done} of {total}"
        print(bar if done < total else " " * len(bar), end="\r", file=sys.stderr, flush=True)
    elif 4 * done // total > 4 * (done - 1) // total:
        say(f"  {done} of {total}")


def choose(request: Request) -> Assignment:
    names, folder = request.options.get("NAME", []), request.option("--assignment")
    if not folder:
        return Assignment("", "CUDA Steps", course_tasks(request, names))
    assignment = load(request, folder)
    listed = {task.exercise.name for task in assignment.tasks}
    chosen = set() if names else listed
    for name in names:
        meant = {name}
        if name not in listed:
            with suppress(Failure):
                meant = {one.name for one in request.describe(request.root, name).exercises}
        if not meant & listed:
            raise Failure(f"the assignment has no exercise called '{name}'", USAGE)
        chosen |= meant
    assignment.tasks = [task for task in assignment.tasks if task.exercise.name in chosen]
    return assignment


def remarks_on(student: Student) -> list[str]:
    """What a teacher should look into before trusting the marks."""
    remarks = [entry["note"] for entry in student.exercises if entry["note"]]
    remarks += [entry["message"] for entry in student.exercises if entry["reason"] in NOT_READ]
    if not remarks and all(entry["reason"] == "missing" for entry in student.exercises):
        return ["no answer was found"]
    return list(dict.fromkeys(remarks))


def run(request: Request) -> None:
    typed = request.option("SUBMISSIONS")
    folder = Path(typed).resolve()
    if not typed or not folder.is_dir():
        what = f"{typed} is not a folder" if typed else "name a folder"
        raise Failure(f"{what}. It should have one subfolder or ZIP for each student.", USAGE)
    assignment = choose(request)
    pages = Path(request.option("--feedback") or f"{folder}-marks")
    csv_file = Path(request.option("--csv") or pages / "marks.csv")
    students = [one for one in students_in(folder) if one[1] != pages.resolve()]
    if not students:
        raise Failure(f"{typed} has no subfolder and no ZIP, so there is nobody to mark", USAGE)
    for place in (pages, csv_file.parent):
        place.mkdir(parents=True, exist_ok=True)
    csv_file.open("a").close()  # now, and not after an hour's marking

    say(
        f"Marking {plural(len(students), 'student')} on {plural(len(assignment.tasks), 'exercise')}"
    )
    secrets = [folder, pages, *map(Path, request.options.get("--assignment", []))]
    reports = Reports(assignment, pages)
    notes: list[str] = []
    with tempfile.TemporaryFile("w+") as spool:
        for count, student in enumerate(marked(request, assignment, students, secrets), start=1):
            reports.add(student)
            record = {"name": student.name, "points": student.points}
            spool.write(json.dumps({**record, "exercises": student.exercises}))
            spool.write(",\n" if count < len(students) else "")
            notes += [f"note: {student.name}: {one}" for one in remarks_on(student)]
            show_progress(count, len(students))
        reports.write_csv(csv_file)
        if request.option("--json"):
            spool.seek(0)
            print('{"students": [')
            shutil.copyfileobj(spool, sys.stdout)
            print("]}")
    (say if request.option("--json") else print)(reports.table())
    say("\n".join(["", *notes, f"The marks are in {csv_file}, and the feedback in {pages}."]))
