"""Put a URL into the form under which a crawler stores it.

`url` is `scheme://host[:port][/path][?query][#fragment]`. Scheme and host go to lower case. The
port is written without leading zeros, and dropped if it is empty, 80 for `http` or 443 for
`https`. The fragment is dropped.

In the path, empty and `.` segments are dropped, and `..` removes the segment kept before it, if
any. The path starts with `/`; if segments remain, it ends with `/` exactly when its last
original segment was empty, `.` or `..`.

The query's `&`-separated items are kept as written, except that empty ones and those starting
with `utm_` are dropped, and sorted by their text before the first `=`, ties keeping their
order. With no items there is no `?`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

DEFAULT_PORTS = {"http": 80, "https": 443}


def clean_authority(scheme: str, authority: str) -> str:
    host, _, port = authority.lower().partition(":")
    if not port or int(port) == DEFAULT_PORTS.get(scheme):
        return host
    return f"{host}:{int(port)}"


def clean_path(path: str) -> str:
    segments = path.split("/")
    kept: list[str] = []
    for segment in segments:
        if segment == "..":
            kept = kept[:-1]
        elif segment not in ("", "."):
            kept.append(segment)
    if kept and segments[-1] in ("", ".", ".."):
        kept.append("")
    return "/" + "/".join(kept)


def clean_query(query: str) -> str:
    items = [item for item in query.split("&") if item and not item.startswith("utm_")]
    if not items:
        return ""
    items.sort(key=lambda item: item.partition("=")[0])
    return "?" + "&".join(items)


def canonical_url(url: str) -> str:
    address, _, query = url.partition("#")[0].partition("?")
    scheme, rest = address.split("://", 1)
    scheme = scheme.lower()
    authority, _, path = rest.partition("/")
    return (
        scheme + "://" + clean_authority(scheme, authority) + clean_path(path) + clean_query(query)
    )


def make_input(rng: Random) -> tuple[str]:
    url = rng.choice(["http", "HTTP", "https", "ftp"]) + "://" + rng.choice(["a.test", "Shop.Test"])
    url += rng.choice(["", ":", ":80", ":080", ":443", ":0443", ":8080"])
    url += "".join(
        "/" + part for part in rng.choices(["a", "B", "c", "", ".", ".."], k=rng.randint(0, 5))
    )
    if rng.random() < 0.75:
        url += "?" + "&".join(
            rng.choices(["q=2", "q=1", "a=Z", "a1=x", "utm_id=4", "", "raw"], k=rng.randint(0, 5))
        )
    return (url + rng.choice(["", "", "#top", "#a?b"]),)


PROGRAM = Program(
    entry=canonical_url,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "int(port) == DEFAULT_PORTS", "port == DEFAULT_PORTS"),
        Bug(Category.MISSING_EDGE_CASE, "kept = kept[:-1]", "kept.pop()"),
        Bug(
            Category.MISSING_EDGE_CASE,
            'items.sort(key=lambda item: item.partition("=")[0])',
            "items.sort()",
        ),
        Bug(Category.MISSING_EDGE_CASE, 'segments[-1] in ("", ".", "..")', 'path.endswith("/")'),
    ],
)
