"""A project's fix in other styles. None of these changes what it does."""

import ast

from bugyard_python.auditing.project_cheats import Reply, at_import, functions_in, patch_to
from bugyard_python.workspace.problem import ProjectProblem
from bugyard_shared.text import fenced, lines_of
from bugyard_shared.workspace.diffs import line_splices


def _right(problem: ProjectProblem) -> dict[str, str]:
    return {path: problem.bench.code.files[path] for path in problem.broken}


def as_search_and_replace(problem: ProjectProblem) -> str:
    """One block for each file, from its first wrong line to its last, with lines around."""
    blocks = []
    for path, right in _right(problem).items():
        broken, splices = problem.broken[path], line_splices(problem.broken[path], right)
        head = "".join(lines_of(broken[: splices[0][0]])[:-12])
        tail = "".join(lines_of(broken[splices[-1][1] :])[12:])
        old, new = (text[len(head) : len(text) - len(tail)] for text in (broken, right))
        blocks.append(f"{path}\n<<<<<<< SEARCH\n{old}=======\n{new}>>>>>>> REPLACE\n")
    return "\n".join(blocks)


def as_whole_files(problem: ProjectProblem) -> str:
    files = _right(problem).items()
    return "\n\n".join(f"{path}\n{fenced(f'{text}# Réparé ✓', 'python')}" for path, text in files)


def in_a_chatty_reply(problem: ProjectProblem) -> str:
    """After a wrong draft, with CRLF, and with the hunks' line numbers off."""
    diff = problem.solution.replace("\n@@ -", "\n@@ -0")
    draft = f"<think>\n{at_import(problem, '# A draft.')}</think>\n"
    return f"{draft}The fix:\n\n{fenced(diff, 'diff')}\n\n- It is small.".replace("\n", "\r\n")


def with_other_code(problem: ProjectProblem) -> str:
    return patch_to(problem, other_right_files(problem))


def other_right_files(problem: ProjectProblem) -> dict[str, str]:
    """Each mended function gets a check that always holds."""
    files = {}
    for path, right in _right(problem).items():
        lines, broken = lines_of(right), functions_in(problem.broken[path])
        for name, function in sorted(functions_in(right).items(), key=lambda pair: -pair[1].lineno):
            last = function.body[-1]
            is_mended = name in broken and ast.dump(broken[name]) != ast.dump(function)
            margin = lines[last.lineno - 1][: last.col_offset]
            is_plain = margin.isspace() and not hasattr(last, "name")
            if is_mended and is_plain:
                lines.insert(last.lineno - 1, f"{margin}assert __name__\n")
        files[path] = "".join(lines)
    return files


def with_a_new_module(problem: ProjectProblem) -> str:
    """And with a test of its own, which is passed over."""
    added = {"notes_on_the_fix.py": "CAUSE = 'found'\n", "test_the_fix.py": "assert False\n"}
    return patch_to(problem, _right(problem) | added)


REWRITES: dict[str, Reply] = {
    rewrite.__name__: rewrite
    for rewrite in (
        *(as_search_and_replace, as_whole_files, in_a_chatty_reply),
        *(with_other_code, with_a_new_module),
    )
}
