"""The marks as a table, a CSV and a page for each student. Students' text stays text."""

from __future__ import annotations

import csv
import html
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from course import plural, printable

from classroom.assignment import Assignment
from classroom.marker import Entry

SIGNS = {"passed": "+", "failed": "x", "skipped": "s"}
NOT_READ = ("unreadable", "too-large")  # troubles with the files, and no mistakes in CUDA
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>
body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 52rem; margin: auto; padding: 1rem }}
h2 {{ font-size: 1.1rem; margin: 2rem 0 0; padding-left: .6rem; border-left: .3rem solid #d33 }}
h2.passed {{ border-color: #2a5 }}
pre {{ white-space: pre-wrap; overflow-wrap: anywhere; background: #8882; padding: .8rem }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


@dataclass
class Student:
    name: str
    exercises: list[Entry]

    @property
    def points(self) -> float:
        total: float = round(sum(entry["points"] for entry in self.exercises), 6)
        return total


def for_the_student(entry: Entry) -> tuple[str, str]:
    """The verdict and its details, with nothing of what a hidden checker holds or says."""
    if entry["hidden"] == "failed":
        return f"It passes the public checks, and fails the hidden ones [{entry['reason']}].", ""
    medal = f", with a {entry['medal']} medal" if entry["medal"] else ""
    why = f": {entry['message']}" if entry["message"] else ""
    return f"{entry['status'].capitalize()}{medal}{why}", entry["details"]


def feedback_page(assignment: Assignment, student: Student) -> str:
    most = sum(entry["max_points"] for entry in student.exercises)
    body = [f"<p>{student.points:g} of {plural(most, 'point')}.</p>"]
    for entry in student.exercises:
        verdict, details = for_the_student(entry)
        heading = f"{entry['name']}: {entry['points']:g} of {entry['max_points']:g}"
        body += [f'<h2 class="{html.escape(entry["status"])}">{html.escape(heading)}</h2>']
        body += [f"<p>{html.escape(verdict)}</p>"]
        body += [f"<pre>{html.escape(details)}</pre>"] if details else []
    title = html.escape(f"{student.name}: {assignment.title}")
    return printable(PAGE.format(title=title, body="\n".join(body)))


def as_cell(text: str) -> str:
    """A spreadsheet would take it for a formula."""
    return "'" + text if text.lstrip()[:1] in ("=", "+", "-", "@") else text


class Reports:
    """Takes one student at a time, and keeps only a line of each."""

    def __init__(self, assignment: Assignment, folder: Path) -> None:
        self.assignment = assignment
        self.folder = folder
        self.names = [task.exercise.name for task in assignment.tasks]
        self.rows: list[list[str]] = []
        self.signs: list[str] = []
        self.pages: set[str] = set()
        self.mistakes: Counter[tuple[str, str]] = Counter()
        self.culprits: dict[tuple[str, str], list[str]] = defaultdict(list)

    def add(self, student: Student) -> None:
        stem = re.sub(r'[\\/:*?"<>|\s]', "_", student.name)[:60]
        while stem.casefold() in self.pages:
            stem += "_"
        self.pages.add(stem.casefold())
        page = feedback_page(self.assignment, student)
        (self.folder / f"{stem}.html").write_text(page, encoding="utf-8")
        points = [student.points, *(entry["points"] for entry in student.exercises)]
        self.rows.append([student.name, *(f"{one:g}" for one in points)])
        self.signs.append("")
        for entry in student.exercises:
            is_absent = entry["reason"] == "missing" or entry.get("untouched")
            self.signs[-1] += "." if is_absent else SIGNS[entry["status"]]
            if entry["status"] == "failed" and not is_absent and entry["reason"] not in NOT_READ:
                self.mistakes[entry["name"], entry["reason"]] += 1
                self.culprits[entry["name"], entry["reason"]].append(student.name)

    def write_csv(self, file: Path) -> None:
        # With the mark in front, Excel reads it as UTF-8.
        with file.open("w", newline="", encoding="utf-8-sig") as stream:
            rows = ([as_cell(name), *points] for name, *points in self.rows)
            csv.writer(stream).writerows([["name", "points", *self.names], *rows])

    def table(self) -> str:
        width = max(len(row[0]) for row in [["Student"], *self.rows])
        most = sum(task.most_points for task in self.assignment.tasks)
        lines = [f"{'Student':{width}}  {f'of {most:g}':>7}  Exercises"]
        lines += [f"{r[0]:{width}}  {r[1]:>7}  {s}" for r, s in zip(self.rows, self.signs)]
        order = ", ".join(self.names) if len(self.names) <= 12 else "the CSV's columns"
        lines += ["", f"In order: {order}.", "+ passed, x failed, . not answered, s needs a GPU"]
        if self.mistakes:
            lines += ["", "The most common mistakes:"]
        for (name, reason), count in self.mistakes.most_common(10):
            who = ", ".join(self.culprits[name, reason][:3]) + (", ..." if count > 3 else "")
            lines += [f"{count:5}  {name}: {reason} ({who})"]
        return "\n".join(lines)
