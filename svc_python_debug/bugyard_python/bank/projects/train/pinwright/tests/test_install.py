import pytest
from pinwright import InstallError, Pin, Receipt, Site, Version, make_plan


def pin(text, size=0, features=()):
    name, version, *needs = text.split()
    return Pin(name, Version.parse(version), f"{name}-{version}", size, features, tuple(needs))


def steps(old, new):
    return make_plan(map(pin, old), map(pin, new)).describe()


def move(site, *pins):
    return site.apply(make_plan(site.installed, pins))


def test_nothing_to_do():
    assert steps(["a 1.0 b", "b 1.0"], ["b 1.0", "a 1.0 b"]) == []


def test_needs_are_installed_first():
    assert steps([], ["a 1.0 c", "c 1.0", "b 1.0"]) == [
        "install b 1.0",
        "install c 1.0",
        "install a 1.0",
    ]


def test_dependents_are_removed_first():
    assert steps(["a 1.0 b", "b 1.0", "c 1.0"], []) == [
        "remove c 1.0",
        "remove a 1.0",
        "remove b 1.0",
    ]


def test_removals_precede_installs():
    assert steps(["z 1.0"], ["a 1.0"]) == ["remove z 1.0", "install a 1.0"]


def test_upgrade_and_downgrade():
    assert steps(["a 1.9", "b 1.1"], ["a 1.10", "b 1.0"]) == [
        "upgrade a 1.9 -> 1.10",
        "downgrade b 1.1 -> 1.0",
    ]


def test_step_fields():
    (step,) = make_plan([pin("a 1.0")], [pin("a 2.0")]).steps
    assert (step.name, step.action) == ("a", "upgrade")
    assert (step.before, step.after) == (pin("a 1.0"), pin("a 2.0"))


def test_changed_features_rebuild():
    assert make_plan([pin("a 1.0")], [pin("a 1.0", features=("x",))]).describe() == [
        "rebuild a 1.0"
    ]


def test_new_family_rebuilds_direct_dependents():
    rest = ["a 1.0 b", "b 1.0 c"]
    assert steps([*rest, "c 1.0"], [*rest, "c 2.0"]) == ["upgrade c 1.0 -> 2.0", "rebuild b 1.0"]


def test_same_family_rebuilds_nothing():
    assert steps(["a 1.0 b", "b 1.0"], ["a 1.0 b", "b 1.5"]) == ["upgrade b 1.0 -> 1.5"]


def test_step_on_line_zero_rebuilds():
    assert steps(["a 1.0 b", "b 0.2"], ["a 1.0 b", "b 0.1"]) == [
        "downgrade b 0.2 -> 0.1",
        "rebuild a 1.0",
    ]


def test_cycle_starts_at_the_first_name():
    assert steps([], ["b 1.0 a", "a 1.0 b"]) == ["install a 1.0", "install b 1.0"]


def test_order_passes_through_unchanged_packages():
    got = steps(["a 1.0 m", "m 1.0 z", "z 1.0"], ["a 1.1 m", "m 1.0 z", "z 1.1"])
    assert got == ["upgrade z 1.0 -> 1.1", "upgrade a 1.0 -> 1.1"]


def test_unchanged_need_keeps_its_place_in_the_order():
    assert steps(["x 1.0"], ["a 1.0 x", "b 1.0", "x 1.0"]) == ["install b 1.0", "install a 1.0"]


def test_growth():
    assert make_plan([pin("a 1.0", 50), pin("b 1.0", 7)], [pin("a 2.0", 20)]).growth == -37


def test_apply_installs(installer):
    site = Site(installer)
    got = move(site, pin("b 1.0", 5), pin("a 1.0 b", 30))
    assert got == Receipt(("install b 1.0", "install a 1.0"), 35, 0)
    assert (site.installed, site.used) == ((pin("a 1.0 b", 30), pin("b 1.0", 5)), 35)
    assert (installer.fetched, installer.performed) == (["b-1.0", "a-1.0"], list(got.steps))


def test_archives_are_reused(installer):
    site = Site(installer)
    move(site, pin("a 1.0", 9))
    assert move(site) == Receipt(("remove a 1.0",), 0, 0)
    assert move(site, pin("a 1.0", 9)).downloaded == 0


def test_stale_plan(installer):
    site = Site(installer)
    move(site, pin("a 1.0"))
    with pytest.raises(InstallError, match=r"^the plan was made for another state$"):
        site.apply(make_plan([], [pin("b 1.0")]))


def test_quota_may_be_filled(installer):
    site = Site(installer, quota=100)
    move(site, pin("a 1.0", 60))
    move(site, pin("a 2.0", 100))
    assert site.used == 100


def test_quota_may_not_be_exceeded(installer):
    site = Site(installer, quota=100)
    move(site, pin("a 1.0", 60))
    with pytest.raises(InstallError, match=r"^over quota$"):
        move(site, pin("a 1.0", 60), pin("b 1.0", 41))
    assert installer.fetched == ["a-1.0"]


def test_zero_quota(installer):
    with pytest.raises(InstallError, match=r"^over quota$"):
        move(Site(installer, quota=0), pin("a 1.0", 1))


def test_tries_must_be_positive(installer):
    with pytest.raises(ValueError):
        Site(installer, tries=0)


def test_retries_are_counted_and_bytes_are_not_repeated(installer):
    installer.flaky = {"a": 2, "b": 1}
    got = move(Site(installer), pin("a 1.0", 10), pin("b 1.0", 3))
    assert (got.downloaded, got.retries) == (13, 3)


def test_three_tries_by_default(installer):
    installer.flaky = {"b": 3}
    site = Site(installer)
    with pytest.raises(InstallError, match=r"^could not fetch b 1\.0$"):
        move(site, pin("a 1.0"), pin("b 1.0"))
    assert (len(installer.fetched), installer.performed, site.installed) == (4, [], ())


def test_failed_download_is_fetched_next_time(installer):
    installer.flaky = {"b": 1}
    site = Site(installer, tries=1)
    with pytest.raises(InstallError):
        move(site, pin("a 1.0", 4), pin("b 1.0", 6))
    assert move(site, pin("a 1.0", 4), pin("b 1.0", 6)).downloaded == 6


def test_failed_download_leaves_no_archive(installer):
    installer.flaky = {"q": 9}
    site = Site(installer, tries=2)
    with pytest.raises(InstallError):
        move(site, pin("p 1.0", 11), pin("q 1.0", 500))
    assert site.sweep() == 11


def test_rollback_goes_latest_first(installer):
    installer.refused = {"install c 1.0"}
    site = Site(installer)
    with pytest.raises(InstallError, match=r"^refused$"):
        move(site, pin("a 1.0"), pin("b 1.0"), pin("c 1.0"))
    assert installer.performed[2:] == ["remove b 1.0", "remove a 1.0"]
    assert site.installed == ()


def test_rollback_restores_earlier_versions(installer):
    site = Site(installer)
    move(site, pin("a 1.0"), pin("x 1.0"))
    installer.refused = {"install b 1.0"}
    with pytest.raises(InstallError):
        move(site, pin("a 2.0"), pin("b 1.0"))
    assert installer.performed[4:] == ["downgrade a 2.0 -> 1.0", "install x 1.0"]
    assert site.installed == (pin("a 1.0"), pin("x 1.0"))


def test_sweep_drops_spare_archives(installer):
    site = Site(installer)
    move(site, pin("a 1.0", 10), pin("b 1.0", 5))
    move(site, pin("a 2.0", 20))
    assert (site.sweep(), site.sweep()) == (15, 0)
    assert move(site, pin("a 2.0", 20), pin("b 1.0", 5)).downloaded == 5
