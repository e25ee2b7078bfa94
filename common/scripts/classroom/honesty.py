"""What `grade` asks beyond `check`: that the answer is its own, and that the checker finished."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from course import Answer, Failure

# It errs on the safe side: a directive counts within a comment or a string too, and one that
# has a comment in place of its name is refused.
DIRECTIVE = re.compile(
    rb"(?:^|\*/)[ \t\f\v\0]*(?:#|%:)[ \t\f\v\0]*"
    rb"(?:/\*|(?:include_next|include|import|embed)\b(?P<rest>.*))",
    re.MULTILINE,
)
HEADER = re.compile(rb'\s*(<[^>]*>|"[^"]*")')
MAIN = re.compile(rb"\bint\s+main\s*\([^()]*\)\s*\{")


def includes_of(answer: Answer) -> Iterator[tuple[str, str, str]]:
    """Each one's line, the path as written, and that path from the answer's own folder."""
    for name, content in answer.items():
        text = re.sub(rb"\r\n?", b"\n", content.removeprefix(b"\xef\xbb\xbf"))
        text = re.sub(rb"\\[ \t\f\v\0]*\n", b"", text)
        for directive in DIRECTIVE.finditer(text):
            header = HEADER.match(directive["rest"] or b"")
            path = header[1][1:-1].decode(errors="replace") if header else "/"
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            yield directive[0].decode(errors="replace").strip()[:200], path, beside


def foreign_include(answer: Answer) -> str:
    """The first line that could bring in a file from outside the answer and the usual headers."""
    for line, path, beside in includes_of(answer):
        leaves = ".." in path.split("/") and beside not in answer
        if path.startswith(("/", "solutions/")) or leaves:
            return line
    return ""


def sealed(checker: bytes, seal: str) -> bytes:
    """The checker, made to create the file `seal` when its main returns. `exit` skips that."""
    mains = list(MAIN.finditer(checker))
    if not mains:
        raise Failure("a checker must define `int main()`")
    at = mains[-1].end()
    local = f'struct Seal {{ ~Seal() {{ fclose(fopen("{seal}", "w")); }} }} steps_seal;'
    return checker[:at] + local.encode() + checker[at:]
