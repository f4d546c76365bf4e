"""Find the route of each request path.

Routes and paths are split at `/`, ignoring empty segments. A route's segment is a literal, `#`
(matches digits and captures them as an int), `:` (captures any one segment as a string) or,
only at the end, `*` (captures one or more remaining segments, joined by `/`). A route must
match the whole path. Of the routes that do, the winner is decided at the first segment where
they differ: a literal beats `#`, which beats `:`, which beats `*`. Of identical routes the
first wins. Paths never contain those three signs. Return for each path `(index of the route,
list of captures in order)`, or None.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


class Node:
    def __init__(self) -> None:
        self.children: dict[str, Node] = {}
        self.route: int | None = None


def segments_of(path: str) -> list[str]:
    return [segment for segment in path.split("/") if segment]


def build_tree(routes: list[str]) -> Node:
    root = Node()
    for index, route in enumerate(routes):
        node = root
        for segment in segments_of(route):
            node = node.children.setdefault(segment, Node())
        if node.route is None:
            node.route = index
    return root


def moves(segments: list[str]) -> list[tuple[str, list[int | str], list[str]]]:
    head, rest = segments[0], segments[1:]
    options: list[tuple[str, list[int | str], list[str]]] = [(head, [], rest)]
    if head.isdigit():
        options.append(("#", [int(head)], rest))
    options.append((":", [head], rest))
    options.append(("*", ["/".join(segments)], []))
    return options


def descend(
    node: Node, segments: list[str], captures: list[int | str]
) -> tuple[int, list[int | str]] | None:
    if not segments:
        return None if node.route is None else (node.route, captures)
    for key, captured, rest in moves(segments):
        if key not in node.children:
            continue
        found = descend(node.children[key], rest, captures + captured)
        if found is not None:
            return found
    return None


def route_requests(routes: list[str], paths: list[str]) -> list[tuple[int, list[int | str]] | None]:
    root = build_tree(routes)
    return [descend(root, segments_of(path), []) for path in paths]


def make_input(rng: Random) -> tuple[list[str], list[str]]:
    routes = [
        "/",
        "/u",
        "/u/",
        "/u/#",
        "/u/:",
        "/u/me",
        "/u/#/log",
        "/:/:",
        "/u/*",
        "/*",
        "/:/#/:",
        "/:",
    ]
    paths = [
        "/",
        "/u",
        "/u/7",
        "/u/007/",
        "/u/me",
        "//u/al",
        "/u/7/log",
        "/u/me/log",
        "/g/12/x",
        "/g",
    ]
    return rng.choices(routes, k=rng.randint(1, 8)), rng.sample(paths, rng.randint(1, 4))


PROGRAM = Program(
    entry=route_requests,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "        if found is not None:\n            return found",
            "        return found",
        ),
        Bug(Category.RECURSION, "captures + captured", "captured or captures"),
        Bug(Category.TYPE_ERROR, "[int(head)]", "[head]"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "None if node.route is None else",
            "None if not node.route else",
        ),
    ],
)
