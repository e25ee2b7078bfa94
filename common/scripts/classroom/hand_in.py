"""`learn hand-in`: a student's answers, in one ZIP."""

from __future__ import annotations

import os
from pathlib import Path

from course import Answer, Failure, Request, plural, say
from trees import Tree, placed, write_zip

from classroom.honesty import foreign_include, includes_of


def include_left_behind(answer: Answer, home: Path) -> str:
    """A line that `check` accepts here, and `grade` will not."""
    for line, _, beside in includes_of(answer):
        if beside not in answer and os.path.isfile(home / beside):
            return line
    return foreign_include(answer)


def run(request: Request) -> None:
    target = Path(request.option("--output") or request.root / "hand-in.zip")
    course = request.describe(request.root, *request.options.get("NAME", []))
    if course.problems:
        raise Failure(course.problems[0].splitlines()[0])
    tree: Tree = {}
    packed, untouched, warnings = [], [], []
    for exercise in course.exercises:
        answer = exercise.read_from(course.root / exercise.home)
        if not answer or exercise.is_starter(answer):
            untouched.append(exercise.name)
        else:
            packed.append(exercise.name)
            tree.update(placed(exercise.home, answer))
            if line := include_left_behind(answer, course.root / exercise.home):
                warnings.append(
                    f"warning: {exercise.name} will fail when it is marked, because of `{line}`\n"
                    "help: only the answer is handed in. Copy what it needs into it, and name the "
                    "course's headers as in <steps/check.h>. Then hand in again."
                )
    if not packed:
        which = "none of those that you named" if request.options.get("NAME") else "no exercise"
        raise Failure(f"there is nothing to hand in yet: {which} has been edited")
    write_zip(target, tree)
    print(f"Hand in {target}. It holds {plural(len(packed), 'answer')}: {', '.join(packed)}.")
    if untouched:
        more = f" and {len(untouched) - 10} more" if len(untouched) > 10 else ""
        say(f"Not answered: {', '.join(untouched[:10])}{more}.")
    for warning in warnings:
        say(warning)
