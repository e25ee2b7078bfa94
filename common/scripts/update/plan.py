"""Decides what an update does to each file, and how to tell the learner."""

from __future__ import annotations

import difflib
import os
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from course import Answer, Course, Exercise, Failure, plural
from trees import File, Tree, placed, read_tree

from update.finish import digest, digest_of

Known = dict[str, set[str]]  # for each path, the digests that it has been shipped with

# In a lesson's folder, CMake finds these by their names.
BUILD_FILES = ("CMakeLists.txt", "*.cmake", "*_test.cu", "bench.cu")


@dataclass
class Step:
    path: str
    expected: str | None  # the digest of what is there now
    removes: bool
    keeps_copy: bool = False
    is_answer: bool = False


@dataclass
class Plan:
    root: Path
    steps: list[Step] = field(default_factory=list)
    arrivals: Tree = field(default_factory=dict)
    answers: list[Exercise] = field(default_factory=list)  # those that hold work
    withdrawn: list[Exercise] = field(default_factory=list)  # of those, what the new course lacks
    changed_starters: list[str] = field(default_factory=list)
    overruled: list[str] = field(default_factory=list)  # edited files of the course's own

    def change(
        self, path: str, file: File | None, copy: bool = False, answer: bool = False
    ) -> None:
        """None removes it."""
        now = digest_of(self.root / path)
        if now != (file and digest(file.content)):
            self.steps.append(Step(path, now, file is None, copy, answer))
            self.arrivals.update({path: file} if file else {})

    def is_answer(self, path: str) -> bool:
        return any(exercise.owns(path) for exercise in self.answers)

    def require_room(self) -> None:
        """Once begun, an update has to be able to end."""
        leaving = {self.root / step.path for step in self.steps if step.removes}
        for step in self.steps:
            target = self.root / step.path
            parent = next(folder for folder in target.parents if os.path.lexists(folder))
            if target.is_dir() and any(f.is_file() and f not in leaving for f in target.rglob("*")):
                raise Failure(f"the folder {target} is where a file has to go. Rename it.")
            if not parent.is_dir() and parent not in leaving:
                raise Failure(f"the file {parent} is where a folder has to go. Rename it.")
            if not os.access(parent, os.W_OK):
                raise Failure(f"cannot write in {parent}")


def shipped_files(new: Course, old: Course) -> Tree:
    """The newer course, with starters wherever its folder has somebody's answers."""
    tree = read_tree(new.root)
    for exercise in new.exercises:
        if exercise.is_starter(exercise.read_from(new.root / exercise.home)):
            continue
        same = [one for one in old.exercises if one.starter_sha256 == exercise.starter_sha256]
        starter = next(filter(None, (one.starter() for one in [exercise, *same])), None)
        if starter is None:
            raise Failure(
                f"the newer course's {exercise.path} is not the starter that its manifest names. "
                "Update from a fresh copy; or, if it is yours, run `dev hashes` in it."
            )
        tree = {path: file for path, file in tree.items() if not exercise.owns(path)}
        tree.update(placed(exercise.home, starter))
    return tree


def describe_change(before: Exercise | None, after: Exercise, starter: Answer) -> str:
    heading = f"The starter of {after.name} has changed under your answer, {after.path}"
    old = before.starter() if before else {}
    lines = [heading + (":" if old else ". The new one is:")]
    for name in sorted({*(old or {}), *starter}):
        texts = [(side or {}).get(name, b"").decode(errors="replace") for side in (old, starter)]
        a, b = (text.splitlines() for text in texts)
        lines += difflib.unified_diff(a, b, f"old/{name}", f"new/{name}", lineterm="")
    return "\n".join(lines)


def plan_exercises(plan: Plan, old: Course, new: Course, tree: Tree) -> None:
    before = {exercise.path: exercise for exercise in old.exercises}
    after = {exercise.path: exercise for exercise in new.exercises}
    for path, exercise in {**before, **after}.items():
        now = exercise.read_from(plan.root / exercise.home)
        files = {name: file for name, file in tree.items() if exercise.owns(name)}
        starter = {name[len(exercise.home) + 1 :]: file.content for name, file in files.items()}
        if path in after:
            plan.change(exercise.snapshot, File(exercise.as_text(starter).replace(b"\r", b"")))
        earlier = before.get(path)
        if not now or exercise.is_starter(now) or (earlier and earlier.is_starter(now)):
            for name in {**placed(exercise.home, now), **files}:
                plan.change(name, files.get(name), answer=True)
            continue
        plan.answers.append(exercise)
        if path not in after:
            plan.withdrawn.append(exercise)
        if not earlier or earlier.starter_sha256 != exercise.starter_sha256:
            plan.changed_starters.append(describe_change(earlier, exercise, starter))


def leftovers(root: Path, tree: Tree) -> list[str]:
    """With no record of the old course: its files that the new one lacks, and would trip over."""
    homes = {"/".join(path.split("/")[:2]) for path in tree}
    found = []
    for path in read_tree(root).keys() - tree.keys():
        parts = path.split("/")
        if parts[0] == "common":
            found.append(path)
        elif len(parts) > 2 and "/".join(parts[:2]) in homes:
            steers = parts[0] == "lessons" and any(fnmatch(parts[2], n) for n in BUILD_FILES)
            found += [path] if steers or parts[0] == "solutions" or parts[2] == "checks" else []
    return found


def make_plan(old: Course, new: Course, tree: Tree, known: Known) -> Plan:
    plan = Plan(old.root)
    plan_exercises(plan, old, new, tree)
    exercises = old.exercises + new.exercises
    for path in sorted({*tree, *(known or leftovers(old.root, tree))}):
        if path.startswith("exercises/") and any(one.owns(path) for one in exercises):
            continue
        file, now = tree.get(path), digest_of(old.root / path)
        wanted, shipped = file and digest(file.content), known.get(path, set())
        is_edited = now not in shipped
        if now == wanted or (is_edited and wanted in shipped):
            continue
        plan.change(path, file, copy=is_edited)
        if is_edited and now and known:
            plan.overruled.append(path)
    plan.require_room()
    return plan


def report(plan: Plan, source: str, backups: str, invoked_as: str) -> str:
    steps = [step for step in plan.steps if not step.path.startswith(".learn/")]
    removed = sum(step.removes for step in steps)
    added = sum(step.expected is None for step in steps)
    replaced = plural(len(steps) - added - removed, "file")
    lines = [
        f"Updated from {source}: {replaced} changed, {added} added, {removed} removed.",
        f"Your work on {plural(len(plan.answers), 'exercise')} is as you left it.",
    ]
    if plan.overruled:
        lines += [f"\nThe update replaced files that you had edited. Yours are in {backups}:"]
        lines += [f"  {path}" for path in plan.overruled]
    elif any(step.keeps_copy and step.expected for step in steps):
        lines += [f"In case you had edited any, all that were replaced are kept in {backups}."]
    lines += [f"\n{change}" for change in plan.changed_starters]
    if plan.changed_starters:
        lines += [f"\n`{invoked_as} reset NAME` takes a new starter, and keeps a backup of yours."]
    changed = {step.path for step in steps}
    if plan.withdrawn:
        paths = ", ".join(one.path for one in plan.withdrawn)
        lines += [f"\nThese files of yours stay, and are no longer exercises: {paths}."]
    remaining = [one for one in plan.answers if one not in plan.withdrawn]
    if again := [one.name for one in remaining if one.checker in changed]:
        lines += [f"\nThese have new checkers, so check them again: {', '.join(again)}."]
    return "\n".join(lines)
