import hashlib
import io
import shutil
import tarfile
import textwrap
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from bugyard_python.domain import SPEC
from bugyard_python.importing.projects.fetching import fetch_sdist, known_packages, read_pin
from bugyard_python.importing.projects.importer import Options, import_file
from bugyard_python.importing.projects.reading import read_code
from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import load_packs, write_pack
from tests.python.projects.playing import PACK, PANTRY

MODULE = "def double(n):\n    return n * 2 + 0\n"
TESTS = "from mine import double\n" + "".join(
    f"def test_{n}():\n    assert double({n}) == {2 * n}\n" for n in (3, 4, 5)
)


def folder_of(tmp_path, files):
    for name, text in files.items():
        (tmp_path / "project" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "project" / name).write_text(textwrap.dedent(text))
    return tmp_path / "project"


@pytest.fixture
def run(service):
    def start(path, dependencies=(), limit=1, **options):
        return import_file(
            path,
            "mine",
            service.sandbox,
            dependencies=dependencies,
            options=Options(limit, **options),
        )

    return start


async def test_an_import_that_was_stopped_carries_on_to_the_same_pack(run, service, tmp_path):
    def stop(stage, done, total):
        if stage == "level 3":
            raise InterruptedError

    options = {"limit": 10, "bugs": PANTRY / "bugs", "journal": tmp_path / "journal"}
    with pytest.raises(InterruptedError):
        await run(PANTRY, on_progress=stop, **options)
    with options["journal"].open("a") as journal:
        journal.write('\n[12, {"cut')
    stages = []
    resumed = await run(PANTRY, on_progress=lambda stage, *_: stages.append(stage), **options)
    assert "tests" not in stages and resumed.summary[0].startswith("Carried on")
    assert (resumed.kept, resumed.left_out, resumed.warnings) == (30, [], [])
    assert {problem["level"] for problem in resumed.problems} == {1, 2, 3, 4}
    folder = write_pack(tmp_path / "packs", "project", "mine", "test", resumed)
    domain = SPEC.open(service.sandbox, load_packs(folder))
    for problem_id in (problem["problem_id"] for problem in resumed.problems):
        assert (
            await domain.grade(problem_id, await domain.solution(problem_id), explain=False)
        ).solved
        assert not any("bugs/" in path for path in (await domain.workspace(problem_id)).start.base)


async def test_tests_that_no_reward_can_rest_on_are_left_out_with_their_reasons(run, tmp_path):
    unfit = """
        import os, random, socket, time, pytest
        seen = []
        def test_fails(): assert 1 == 2
        def test_skips(): pytest.skip()
        def test_socket(): socket.socket()
        def test_exits(): os._exit(0)
        def test_first(): seen.append(1)
        def test_second(): assert seen
        def test_luck(): assert random.random() > 0.5
        def test_speed(): assert time.perf_counter() - time.perf_counter() < 1
        def test_output(capfd): print("x"); assert capfd.readouterr().out == "x\\n"
    """
    files = {"mine.py": MODULE, "test_fit.py": TESTS, "test_unfit.py": unfit}
    imported = await run(folder_of(tmp_path, files | {"test_broken.py": "import nowhere"}))
    reasons = {name.partition("::test_")[2]: why for name, why in imported.left_out}
    assert reasons == {
        "fails": "it fails: AssertionError: assert 1 == 2",
        "skips": "it is skipped, or expected to fail",
        "socket": "it fails: PermissionError: [Errno 1] Operation not permitted",
        "exits": "it hangs or ends its process",
        "second": "it depends on other tests",
        "luck": "its result or its name varies",
        "speed": "it reads the clock, so load could change its result",
    }
    assert imported.kept == 5 and "nowhere" in dict(imported.warnings)["test_broken.py"]


async def test_tests_whose_parameters_are_a_set_keep_their_names_on_every_server(run, tmp_path):
    cases = """
        import pytest
        CASES = {(n, None, (n,)) for n in range(40)}
        @pytest.mark.parametrize(("n", "nothing", "held"), CASES)
        def test_each(n, nothing, held): assert held == (n,)
    """
    files = {"mine.py": MODULE, "test_it.py": TESTS, "test_set.py": cases}
    imported = await run(folder_of(tmp_path, files))
    assert (imported.kept, imported.left_out) == (43, [])


async def test_a_dependency_is_added_read_only(run, tmp_path):
    project = folder_of(
        tmp_path, {"src/mine.py": f"import helper\n{MODULE}", "tests/test_it.py": TESTS}
    )
    with pytest.raises(BadInputError, match="'helper' is pure Python, add it with --with"):
        await run(project)
    (tmp_path / "helper").mkdir()
    (tmp_path / "helper" / "__init__.py").write_text("")
    assert len((await run(project, [tmp_path / "helper"])).problems) == 1


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"mine.py": MODULE}, "pytest finds none"),
        ({"mine.py": "double = str", "test_it.py": TESTS}, "no passing test. test_it.py::test_"),
        (
            {
                "mine/__init__.py": "from ._fast import double",
                "mine/_fast.c": "",
                "test_it.py": TESTS,
            },
            "cannot run without its C extension 'mine._fast'",
        ),
        (
            {"pyproject.toml": "[tool", "test_it.py": TESTS},
            "pytest settings of 'mine' cannot be read",
        ),
    ],
)
async def test_a_package_that_cannot_be_used_says_why(run, tmp_path, files, told):
    with pytest.raises(BadInputError, match=told):
        await run(folder_of(tmp_path, files))


async def test_imported_code_runs_only_in_the_sandbox(run, tmp_path):
    trace = f"import os\nos.makedirs({str(tmp_path / 'trace')!r}, exist_ok=True)\n"
    files = {
        "mine.py": trace + MODULE,
        "setup.py": trace,
        "conftest.py": trace,
        "test_it.py": TESTS,
    }
    assert (await run(folder_of(tmp_path, files))).kept == 3
    assert not (tmp_path / "trace").exists()


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({}, "holds no NAME.patch"),
        (
            {"a.patch": "--- a/mine.py\n+++ b/mine.py\n@@\n-nothing\n+such\n"},
            "a.patch does not apply",
        ),
        (
            {"a.patch": "--- a/test_it.py\n+++ b/test_it.py\n@@\n-def test_3():\n+def x():\n"},
            "own source",
        ),
        (
            {"a.patch": "--- a/mine.py\n+++ b/mine.py\n@@\n-    return n * 2 + 0\n+    return n\n"},
            "a.md",
        ),
    ],
)
async def test_a_bad_written_bug_is_named(run, tmp_path, files, told):
    bugs = {f"bugs/{name}": text for name, text in (files | {"notes.txt": ""}).items()}
    project = folder_of(tmp_path, {"mine.py": MODULE, "test_it.py": TESTS, **bugs})
    with pytest.raises(BadInputError, match=told):
        await run(project, bugs=project / "bugs")


def tar_of(path, *members):
    with tarfile.open(path, "w:gz") as tar:
        for name, fields in members:
            member = tarfile.TarInfo(name)
            for field, value in fields.items():
                setattr(member, field, value)
            tar.addfile(member, io.BytesIO(bytes(member.size)))
    return path


@pytest.mark.parametrize(
    ("member", "told"),
    [
        (("p/../../evil.py", {}), "leads outside it"),
        (("/etc/evil.py", {}), "leads outside it"),
        (("p/link", {"type": tarfile.SYMTYPE, "linkname": "/etc/passwd"}), "is a link"),
        (("p/link", {"type": tarfile.LNKTYPE, "linkname": "p/a.py"}), "is a link"),
        (("p/zeros", {"size": 17 << 20}), "over the limit of 16 MiB"),
    ],
)
def test_a_hostile_archive_is_refused(tmp_path, member, told):
    with pytest.raises(BadInputError, match=told):
        read_code(tar_of(tmp_path / "p.tar.gz", ("p/a.py", {}), member), "p", (), (), [])


def test_a_zip_with_a_link_a_cut_archive_and_a_missing_path_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "link.zip", "w") as zipped:
        (link := zipfile.ZipInfo("p/link")).external_attr = 0o120777 << 16
        zipped.writestr(link, "/etc/passwd")
    whole = shutil.make_archive(tmp_path / "whole", "gztar", PANTRY.parent, PANTRY.name)
    (tmp_path / "cut.tar.gz").write_bytes((tmp_path / whole).read_bytes()[:900])
    for name, told in [("link.zip", "is a link"), ("cut.tar.gz", "no whole"), ("gone", "No such")]:
        with pytest.raises(BadInputError, match=told):
            read_code(tmp_path / name, "p", (), (), [])


def test_a_folder_its_archives_and_a_windows_copy_give_the_same_code(tmp_path):
    clean, warnings = read_code(PANTRY, "p", (), (), []), []
    copy = shutil.copytree(
        PANTRY, tmp_path / "pantry-1.0", ignore=shutil.ignore_patterns("__pycache__")
    )
    for path in copy.rglob("*.py"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    for clutter in ("build/lib/pantry/stock.py", ".git/HEAD", "pantry/._stock.py"):
        (copy / clutter).parent.mkdir(parents=True, exist_ok=True)
        (copy / clutter).write_text("x")
    archives = [
        shutil.make_archive(tmp_path / "p", kind, tmp_path, copy.name) for kind in ("gztar", "zip")
    ]
    (copy / "link.py").symlink_to("/etc/passwd")
    for path in (copy, *archives):
        assert read_code(tmp_path / path, "p", (), (), warnings) == clean
    assert warnings == [("link.py", "it is a link, so it is left out")]


@contextmanager
def index_at(folder):
    handler = type("Quiet", (SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def test_an_sdist_is_fetched_from_the_index_and_checked(tmp_path, monkeypatch):
    (page := tmp_path / "index" / "pantry").mkdir(parents=True)
    digest = hashlib.sha256(b"sdist").hexdigest()
    for version, data in (("1.0", b"sdist"), ("2.0", b"other")):
        (page / f"pantry-{version}.tar.gz").write_bytes(data)
    links = (
        f'<a href="pantry-{v}.tar.gz#sha256={digest}">pantry-{v}.tar.gz</a>' for v in ("1.0", "2.0")
    )
    (page / "index.html").write_text("".join(links))
    with index_at(page.parent) as url:
        monkeypatch.setenv("PIP_INDEX_URL", url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        assert fetch_sdist("Pantry==1", tmp_path).read_bytes() == b"sdist"
        for pin, told in [
            ("pantry==2.0", "DigestMismatch"),
            ("pantry==3", "no sdist of pantry==3"),
            ("larder==1", "no package named"),
            ("pantry>=1", "Write NAME==VERSION"),
        ]:
            with pytest.raises(Exception, match=told):
                fetch_sdist(pin, tmp_path)


def test_the_known_packages_are_pinned():
    assert len({read_pin(pin).name for pin in known_packages()}) == 16


@pytest.mark.parametrize(
    ("name", "damage", "told"),
    [
        ("files/project.json.gz", lambda data: data[:99], "project.json.gz cannot be read"),
        ("problems.jsonl", lambda data: data.replace(b'"bugs": [0]', b'"bugs": [99]'), "line 1"),
    ],
)
def test_a_damaged_pack_is_refused_at_the_start(service, tmp_path, name, damage, told):
    pack = shutil.copytree(PACK, tmp_path / "pack")
    (pack / name).write_bytes(damage((pack / name).read_bytes()))
    with pytest.raises(BadInputError, match=told):
        SPEC.open(service.sandbox, load_packs(pack))
