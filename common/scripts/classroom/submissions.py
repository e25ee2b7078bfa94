"""Finds a student's answers in a folder or a ZIP, however they are nested. Nothing is unpacked."""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from course import Answer, Exercise, is_source, plural, say

MOST_ARCHIVE_BYTES = 100 << 20
MOST_FILES = 50_000
MOST_ANSWER_BYTES = 1 << 20
MOST_INNER_ARCHIVES = 10

OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)
Opener = Callable[[], IO[bytes]]


class Refusal(Exception):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass
class Found:
    """What one student has for one exercise."""

    answer: Answer = field(default_factory=dict)
    path: str = ""
    note: str = ""
    refusal: Refusal | None = None


def is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name == "__MACOSX"


def students_in(folder: Path) -> list[tuple[str, Path]]:
    students = []
    for path in sorted(folder.iterdir(), key=lambda path: path.name.casefold()):
        if is_hidden(path.name):
            continue
        if path.is_dir() or (path.is_file() and path.suffix.lower() in (".zip", *OTHER_ARCHIVES)):
            is_zip = path.is_file() and path.suffix.lower() == ".zip"
            is_taken = path.with_suffix("").exists()
            students.append((path.stem if is_zip and not is_taken else path.name, path))
        else:
            say(f"warning: {path} is neither a student's folder nor a ZIP, and is left out")
    return students


def read_at_most(opener: Opener, limit: int, name: str) -> bytes:
    try:
        with opener() as stream:
            content = stream.read(limit + 1)
    except UNREADABLE as error:
        raise Refusal("unreadable", f"{name} cannot be read: {error}") from error
    if len(content) > limit:
        raise Refusal("too-large", f"{name} is larger than the limit of {limit >> 20} MiB")
    return content


def files_of_folder(root: Path) -> Iterator[tuple[str, Opener]]:
    """Links are not followed: one could lead to a solution."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for file in (Path(folder, name) for name in sorted(names)):
            if file.is_file() and not file.is_symlink():
                yield file.relative_to(root).as_posix(), partial(io.FileIO, file)


class Submission:
    def __init__(self, path: Path, closing: ExitStack) -> None:
        self.files: dict[PurePosixPath, Opener] = {}
        self.troubles: list[Refusal] = []
        self.closing = closing
        self.inner_archives = 0
        try:
            if path.is_dir():
                self.add(files_of_folder(path), "", depth=0)
            else:
                self.add_archive(path.name, partial(io.FileIO, path), "", depth=0)
        except Refusal as refusal:
            self.troubles.append(refusal)
        except OSError as error:
            self.troubles.append(Refusal("unreadable", str(error)))

    def add(self, files: Iterator[tuple[str, Opener]], prefix: str, depth: int) -> None:
        for count, (name, opener) in enumerate(files):
            if count >= MOST_FILES:
                self.files.clear()
                raise Refusal("too-large", f"it holds more than the limit of {MOST_FILES} files")
            path = PurePosixPath(prefix + name.replace("\\", "/"))
            if any(map(is_hidden, path.parts)):
                continue
            if path.suffix.lower() in (".zip", *OTHER_ARCHIVES) and depth < 2:
                try:
                    self.add_archive(str(path), opener, f"{path}/", depth)
                except Refusal as refusal:
                    self.troubles.append(refusal)
            else:
                self.files[path] = opener

    def add_archive(self, name: str, opener: Opener, prefix: str, depth: int) -> None:
        self.inner_archives += 1
        if self.inner_archives > MOST_INNER_ARCHIVES:
            raise Refusal("too-large", f"only {MOST_INNER_ARCHIVES} archives are opened")
        if not name.lower().endswith(".zip"):
            raise Refusal("unreadable", f"{name} is no ZIP, and other archives are not opened")
        content = io.BytesIO(read_at_most(opener, MOST_ARCHIVE_BYTES, name))
        try:
            archive = self.closing.enter_context(zipfile.ZipFile(content))
        except UNREADABLE as error:
            raise Refusal("unreadable", f"{name} is damaged: {error}") from error
        # Python unpacks the rarer methods without a bound.
        usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        if any(entry.compress_type not in usual for entry in entries):
            raise Refusal("unreadable", f"{name} is packed by another method than Deflate")
        self.add(((e.filename, partial(archive.open, e)) for e in entries), prefix, depth + 1)

    def read(self, exercise: Exercise, main: PurePosixPath) -> Answer:
        parts = {f"{exercise.name}.cu": main}
        for path in self.files if exercise.in_folder else []:
            if main.parent in path.parents and path != main:
                inner = path.relative_to(main.parent)
                if is_source(Path(inner)):
                    parts[str(inner)] = path
        answer: Answer = {}
        for name, path in parts.items():
            answer[name] = read_at_most(self.files[path], MOST_ANSWER_BYTES, str(path))
            if sum(map(len, answer.values())) > MOST_ANSWER_BYTES:
                raise Refusal("too-large", f"the sources beside {main} are over the limit of 1 MiB")
        return answer

    def candidates(self, exercise: Exercise) -> list[PurePosixPath]:
        """The best comes first. A whole course has the name in `checks` and `solutions` too."""
        return sorted(
            (
                path
                for path in self.files
                if path.name.lower() == f"{exercise.name}.cu" and path.parent.name != "checks"
                if f"/solutions/{exercise.folder}/" not in f"/{path}"
            ),
            key=partial(rank, exercise),
        )

    def absence(self, exercise: Exercise) -> Found:
        if self.troubles:
            return Found(refusal=self.troubles[0])
        wanted = f"{exercise.name}.cu"
        near = [path for path in self.files if exercise.name in path.name.lower()]
        notes = [f"There is {path}, whose name differs" for path in near if path.name != wanted]
        notes += [
            f"There is {path}, but a course's solutions are passed over"
            for path in near
            if path.parent.name != "checks"
        ]
        refusal = Refusal("missing", f"no file is called {wanted}")
        return Found(note=notes[0] if notes else "", refusal=refusal)

    def find(self, exercise: Exercise) -> Found:
        paths = self.candidates(exercise)
        if not paths:
            return self.absence(exercise)
        found = Found(path=str(paths[0]))
        if len(paths) > 1:
            listed = ", ".join(map(str, paths[:5]))
            found.note = f"{plural(len(paths), 'file')} are called {exercise.name}.cu: {listed}."
        try:
            answers = {path: self.read(exercise, path) for path in paths[:5]}
            if all(answers.get(path) == answers[paths[0]] for path in paths):
                found.note = ""  # such as a whole course, with its hand-in.zip in it
            edited = [path for path in answers if not exercise.is_starter(answers[path])]
            best, *others = edited or paths[:1]
            for path in others:
                if rank(exercise, path) == rank(exercise, best) and answers[path] != answers[best]:
                    raise Refusal("ambiguous", "the copies differ, and none was marked")
            found.answer, found.path = answers[best], str(best)
            found.note += f" {best} was marked." if found.note else ""
        except Refusal as refusal:
            found.refusal = refusal
        return found


def rank(exercise: Exercise, path: PurePosixPath) -> tuple[bool, int]:
    """At the course's own path, and then the least deep."""
    return not f"/{path}".endswith(f"/{exercise.path}"), len(path.parts)


def answers_of(path: Path, exercises: list[Exercise]) -> list[Found]:
    with ExitStack() as closing:
        submission = Submission(path, closing)
        return [submission.find(exercise) for exercise in exercises]
