import pytest
from pinwright import (
    Catalog,
    InstallError,
    IntegrityError,
    Layered,
    Receipt,
    Release,
    Site,
    Unsatisfiable,
    Workspace,
    WorkspaceError,
)

R = Release.of


def started(source, *wants):
    space = Workspace(source)
    space.add(*wants)
    return space


def wanted(space):
    return [str(want) for want in space.lock.wants]


def publish(catalog, *texts):
    for text in texts:
        catalog.publish(R(*text.split()))


def test_add_describes_the_change(shelf):
    assert Workspace(shelf("a 1.0: b", "b 2.0")).add("a") == ["install b 2.0", "install a 1.0"]


def test_add_leaves_other_pins_alone(shelf):
    catalog = shelf("a 1.0", "b 1.0")
    space = started(catalog, "a")
    publish(catalog, "a 1.1")
    assert space.add("b") == ["install b 1.0"]
    assert wanted(space) == ["a any", "b any"]


def test_add_replaces_a_want(shelf):
    space = started(shelf("a 1.0", "a 2.0", "a 2.1"), "a @1.0")
    assert space.add("A @2.0") == ["upgrade a 1.0 -> 2.0"]
    assert wanted(space) == ["a @2.0"]


def test_add_a_feature_rebuilds(shelf):
    space = started(shelf(R("a", "1.0", features={"Big_Files": ["b"]}), "b 1.0"), "a")
    assert space.add("a(big_files)") == ["install b 1.0", "rebuild a 1.0"]


def test_fallback_release_rebuilds_nothing(shelf):
    space = started(
        shelf(R("db", "1.0", features={"pool": []}), "orm 1.0", "orm 1.1: db(pool); x"), "db"
    )
    assert space.add("orm") == ["install orm 1.0"]


def test_failed_add_is_forgotten(shelf):
    space = started(shelf("a 1.0", "b 1.0"), "a")
    with pytest.raises(Unsatisfiable):
        space.add("gone")
    assert space.add("b") == ["install b 1.0"]


def test_failed_replacement_keeps_the_old_want(shelf):
    space = started(shelf("a 1.0", "b 1.0"), "a @1.0", "b")
    with pytest.raises(Unsatisfiable):
        space.add("a @5.0")
    space.remove("b")
    assert wanted(space) == ["a @1.0"]


def test_remove_prunes_orphans(shelf):
    space = started(shelf("a 1.0: c; d", "b 1.0: c", "c 1.0", "d 1.0"), "a", "b")
    assert space.remove("A") == ["remove a 1.0", "remove d 1.0"]


def test_remove_of_a_mere_need(shelf):
    with pytest.raises(WorkspaceError, match=r"^b is not wanted$"):
        started(shelf("a 1.0: b", "b 1.0"), "a").remove("b")


def test_upgrade_one(shelf):
    catalog = shelf("a 1.0", "b 1.0")
    space = started(catalog, "a", "b")
    publish(catalog, "a 1.1", "a 1.2", "b 1.1")
    assert space.upgrade("a") == ["upgrade a 1.0 -> 1.2"]


def test_upgrade_all_within_ranges(shelf):
    catalog = shelf("a 1.0: b", "b 1.0")
    space = started(catalog, "a @1.0")
    publish(catalog, "a 2.0", "b 1.1")
    assert space.upgrade() == ["upgrade b 1.0 -> 1.1"]


def test_upgrade_drags_a_need_minimally(shelf):
    catalog = shelf("a 1.0", "z 1.0: a")
    space = started(catalog, "a", "z")
    publish(catalog, "a 1.1", "a 1.2")
    catalog.publish(R("z", "2.0", ["a 1.1+"]))
    assert space.upgrade("z") == ["upgrade a 1.0 -> 1.1", "upgrade z 1.0 -> 2.0"]


def test_upgrade_by_another_spelling(shelf):
    catalog = shelf("web-kit 1.0")
    space = started(catalog, "web-kit")
    publish(catalog, "web-kit 1.4")
    assert space.upgrade("Web_Kit") == ["upgrade web-kit 1.0 -> 1.4"]


def test_upgrade_order_passes_through_a_steady_package(shelf):
    catalog = shelf("app 1.0: lib", "lib 1.0: zlib", "zlib 1.0")
    space = started(catalog, "app")
    catalog.publish(R("app", "1.3", ["lib"]))
    publish(catalog, "zlib 1.2")
    assert space.upgrade() == ["upgrade zlib 1.0 -> 1.2", "upgrade app 1.0 -> 1.3"]


def test_upgrade_leaves_a_withdrawn_release(shelf):
    catalog = shelf("a 1.0", "a 1.1")
    space = started(catalog, "a")
    catalog.withdraw("a", "1.1")
    assert space.upgrade("a") == ["downgrade a 1.1 -> 1.0"]


def test_upgrade_all_leaves_a_preview(shelf):
    space = started(shelf("a 1.0", "a 1.1~draft2"), "a =1.1~draft2")
    assert space.add("a") == []
    assert space.upgrade() == ["downgrade a 1.1~draft2 -> 1.0"]


def test_upgrade_sees_a_reinstated_release(shelf):
    catalog = shelf("a 1.0", "a 1.1")
    catalog.withdraw("a", "1.1")
    space = started(catalog, "a")
    catalog.reinstate("a", "1.1")
    assert space.upgrade() == ["upgrade a 1.0 -> 1.1"]


def test_upgrade_sees_a_new_private_layer(shelf):
    private = Catalog()
    space = started(Layered(private, shelf("a 1.0", "b 1.0")), "a")
    publish(private, "a 1.5")
    assert space.upgrade() == ["upgrade a 1.0 -> 1.5"]


def test_upgrade_of_an_unlocked_package(shelf):
    with pytest.raises(WorkspaceError, match=r"^b is not locked$"):
        started(shelf("a 1.0", "b 1.0"), "a").upgrade("b")


def test_undo_walks_back(shelf):
    space = started(shelf("a 1.0", "b 1.0"), "a")
    space.add("b")
    assert (space.undo(), space.undo()) == (["remove b 1.0"], ["remove a 1.0"])
    with pytest.raises(WorkspaceError, match=r"^nothing to undo$"):
        space.undo()


def test_undo_skips_calls_that_changed_nothing(shelf):
    space = started(shelf("a 1.0"), "a")
    assert (space.upgrade(), space.undo()) == ([], ["remove a 1.0"])


def test_undo_of_a_change_to_wants_only(shelf):
    space = started(shelf("a 1.0: b", "b 1.0"), "a")
    space.add("b")
    assert (space.undo(), wanted(space)) == ([], ["a any"])


def test_narrowed_want_limits_later_upgrades(shelf):
    catalog = shelf("a 1.0")
    space = started(catalog, "a")
    space.add("a @1.0")
    publish(catalog, "a 1.1", "a 2.0")
    assert space.upgrade() == ["upgrade a 1.0 -> 1.1"]


def test_removed_want_goes_with_its_last_dependent(shelf):
    space = started(shelf("a 1.0: b", "b 1.0"), "a", "b")
    assert space.remove("b") == []
    assert space.remove("a") == ["remove a 1.0", "remove b 1.0"]


def test_undone_want_does_not_return(shelf):
    space = started(shelf("a 1.0", "b 1.0", "c 1.0"), "a")
    space.add("b")
    space.undo()
    assert space.add("c") == ["install c 1.0"]


def test_why_gives_the_chain(shelf):
    assert started(shelf("a 1.0: b", "b 1.0: c", "c 1.0"), "a").why("C") == ("a", "b", "c")


def test_why_of_an_unlocked_package(shelf):
    with pytest.raises(WorkspaceError, match=r"^a is not locked$"):
        Workspace(shelf("a 1.0")).why("a")


def test_outdated_ignores_ranges(shelf):
    space = started(shelf("a 1.0", "a 2.0", "a 3.0", "b 0.9", "b 1.0"), "a @1.0", "b")
    assert space.outdated() == {"a": "3.0"}


def test_outdated_skips_previews_and_withdrawn(shelf):
    catalog = shelf("a 1.0", "a 1.1", "a 1.2", "a 2.0~trial1")
    space = started(catalog, "a =1.0")
    catalog.withdraw("a", "1.2")
    assert space.outdated() == {"a": "1.1"}


def test_changed_digest_is_refused(shelf):
    lock = started(shelf("a 1.0"), "a").lock
    space = Workspace(shelf(R("a", "1.0", digest="other"), "b 1.0"), lock)
    with pytest.raises(IntegrityError, match=r"^a 1\.0 has changed since it was locked$"):
        space.add("b")
    assert space.lock == lock


def test_changed_digest_of_a_need(shelf):
    lock = started(shelf("a 1.0: b", "b 2.0"), "a").lock
    with pytest.raises(IntegrityError):
        Workspace(shelf("a 1.0: b", R("b", "2.0", digest="x")), lock).upgrade()


def test_save_and_load(shelf, tmp_path):
    catalog = shelf("a 1.0", "b 1.0")
    started(catalog, "a").save(tmp_path / "quay.lock")
    publish(catalog, "a 1.1")
    space = Workspace.load(catalog, tmp_path / "quay.lock")
    space.add("b")
    assert space.lock.versions() == {"a": "1.0", "b": "1.0"}


def test_sync_installs_the_lock(shelf, installer):
    space = started(shelf(R("a", "1.0", size=2500)), "a")
    site = Site(installer)
    assert space.sync(site) == Receipt(("install a 1.0",), 2500, 0)
    assert space.sync(site) == Receipt((), 0, 0)


def test_reloaded_lock_needs_no_work(shelf, installer, tmp_path):
    catalog = shelf(R("a", "1.0", size=3333))
    space, site = started(catalog, "a"), Site(installer)
    space.sync(site)
    space.save(tmp_path / "quay.lock")
    assert Workspace.load(catalog, tmp_path / "quay.lock").sync(site).steps == ()


def test_sync_again_after_an_outage(shelf, installer):
    space, site = started(shelf(R("a", "1.0", size=80)), "a"), Site(installer)
    installer.flaky = {"a": 4}
    with pytest.raises(InstallError):
        space.sync(site)
    assert space.sync(site) == Receipt(("install a 1.0",), 80, 1)


def test_sync_again_after_a_refused_step(shelf, installer):
    space, site = started(shelf(R("a", "1.0", ["b"], size=8), "b 1.0"), "a"), Site(installer)
    installer.refused = {"install a 1.0"}
    with pytest.raises(InstallError):
        space.sync(site)
    installer.refused = set()
    assert space.sync(site) == Receipt(("install b 1.0", "install a 1.0"), 0, 0)


def test_upgrade_on_line_zero_rebuilds_the_dependent(shelf):
    catalog = shelf("app 1.0: ffi", "ffi 0.7")
    space = started(catalog, "app")
    publish(catalog, "ffi 0.8")
    assert space.upgrade("ffi") == ["upgrade ffi 0.7 -> 0.8", "rebuild app 1.0"]


def test_why_by_another_spelling(shelf):
    assert started(shelf("a 1.0: b-c", "b-c 1.0"), "a").why("b_c") == ("a", "b-c")
