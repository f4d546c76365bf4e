"""Replay `events` on an empty cookie jar, and return the `Cookie` header of each request.

An event is `(time, kind, text)`; times never decrease. For kind `set`, the text is `name=value`
(the value may hold `=`) and then `; `-separated attributes with case-insensitive names:
`Path=P` (default `/`), `Max-Age=N` and `Secure`. The cookie expires at `time + N`, or never
without `Max-Age`. Before each event, cookies that expire at or before its time are removed. A
cookie replaces one of the same name and path, and keeps that one's place in the order of
creation.

For kind `http` or `https`, the text is the request's path. A cookie is sent if its path equals
that, or is a prefix of it that ends in `/` or is followed by `/`. Secure cookies need `https`.
The header is the `name=value` pairs joined by `; `, longer paths first and then in order of
creation; it is empty with no cookies.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


class Cookie:
    def __init__(self, text: str, now: int) -> None:
        self.pair, *attributes = text.split("; ")
        self.name = self.pair.partition("=")[0]
        self.path = "/"
        self.expires: int | None = None
        self.secure = False
        for attribute in attributes:
            key, _, value = attribute.partition("=")
            if key.lower() == "path":
                self.path = value
            elif key.lower() == "max-age":
                self.expires = now + int(value)
            elif key.lower() == "secure":
                self.secure = True

    def is_alive(self, now: int) -> bool:
        return self.expires is None or now < self.expires

    def applies_to(self, scheme: str, path: str) -> bool:
        if self.secure and scheme != "https":
            return False
        if path == self.path:
            return True
        return path.startswith(self.path.removesuffix("/") + "/")


class Jar:
    def __init__(self) -> None:
        self.cookies: dict[tuple[str, str], Cookie] = {}

    def expire(self, now: int) -> None:
        self.cookies = {key: kept for key, kept in self.cookies.items() if kept.is_alive(now)}

    def store(self, cookie: Cookie) -> None:
        self.cookies[cookie.name, cookie.path] = cookie

    def header(self, scheme: str, path: str) -> str:
        sent = [cookie for cookie in self.cookies.values() if cookie.applies_to(scheme, path)]
        sent.sort(key=lambda cookie: -len(cookie.path))
        return "; ".join(cookie.pair for cookie in sent)


def replay_cookie_jar(events: list[tuple[int, str, str]]) -> list[str]:
    jar = Jar()
    headers = []
    for now, kind, text in events:
        jar.expire(now)
        if kind == "set":
            jar.store(Cookie(text, now))
        else:
            headers.append(jar.header(kind, text))
    return headers


def make_input(rng: Random) -> tuple[list[tuple[int, str, str]]]:
    events = []
    now = 0
    for kind in [
        "set",
        "set",
        *rng.choices(["set", "set", "http", "https"], k=rng.randint(0, 4)),
        rng.choice(["http", "https"]),
    ]:
        now += rng.randint(0, 1)
        text = rng.choice(["/", "/a", "/a", "/a/b", "/a/b", "/ab", "/ab"])
        if kind == "set":
            text = rng.choice(["s=", "t="]) + rng.choice(["1", "2", "3", "x="])
            text += rng.choice(["", "", "; Path=/a", "; path=/a", "; Path=/a/"])
            text += rng.choice(["", "", f"; Max-Age={rng.randint(0, 3)}"])
            text += rng.choice(["", "", "", "; Secure"])
        events.append((now, kind, text))
    return (events,)


PROGRAM = Program(
    entry=replay_cookie_jar,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, 'self.path.removesuffix("/") + "/"', "self.path"),
        Bug(
            Category.WRONG_VARIABLE,
            "self.cookies[cookie.name, cookie.path]",
            'self.cookies[cookie.name, "/"]',
        ),
        Bug(
            Category.WRONG_VARIABLE,
            'self.name = self.pair.partition("=")[0]',
            "self.name = self.pair",
        ),
    ],
)
