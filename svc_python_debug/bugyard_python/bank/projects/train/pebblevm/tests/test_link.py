import pytest
from pebblevm import VM, LinkError, VerifyError, assemble, link, listing


def unit(src, name="main"):
    """Assemble source in which " | " stands for a line break."""
    return assemble(src.replace(" | ", "\n"), name)


def func(body, sig="0", pre=""):
    """A unit that exports one function, f. Its body starts on line 2."""
    return unit(f".func f {sig} | {body} | .end | .export f | {pre}")


def machine(body, sig="0", pre="", natives=None, **limits):
    return VM(link(func(body, sig, pre)), natives, **limits)


def message(kind, fn, *args, **kw):
    with pytest.raises(kind) as e:
        fn(*args, **kw)
    return str(e.value)


def test_call_across_units():
    lib = unit(".export sq | .func sq 1 | load 0 | dup | mul | ret | .end", "lib")
    assert VM(link(func("push 9 | call sq | ret", pre=".import sq"), lib)).call("f") == 81


def test_variable_shared_across_units():
    lib = unit(".var pad 1 | .var n 5 | .export n", "lib")
    vm = VM(link(lib, func("gload n | push 8 | gstore n | ret", pre=".import n")))
    assert (vm.call("f"), vm.peek("n")) == (5, 8)


def test_own_function_wins_over_an_export():
    lib = unit(".export g | .func g 0 | push 1 | ret | .end", "lib")
    main = func("tail g", pre=".func g 0 | push 2 | ret | .end")
    vm = VM(link(lib, main))
    assert (vm.call("f"), vm.call("g")) == (2, 1)


def test_own_variable_wins_over_an_export():
    lib = unit(".var n 10 | .export n", "lib")
    vm = VM(link(func("push 3 | gstore n | gload n | ret", pre=".var n"), lib))
    assert (vm.call("f"), vm.peek("n")) == (3, 10)


def test_library_keeps_its_private_helper():
    lib = unit(".export g | .func g 0 | tail f | .end | .func f 0 | nil | ret | .end", "lib")
    img = link(func("tail g", pre=".import g"), libs=[lib])
    assert listing(img, "lib.g") == ["tail lib.f"]


def test_private_names_cannot_be_imported():
    units = unit(".import a"), unit(".var a", "lib")
    assert message(LinkError, link, *units) == "unresolved import a"


def test_first_unresolved_import_is_named():
    assert message(LinkError, link, unit(".import z | .import a")) == "unresolved import z"


def test_duplicate_export():
    units = unit(".var a | .export a"), unit(".var a | .export a", "two")
    assert message(LinkError, link, *units) == "duplicate export a"


def test_duplicate_unit():
    assert message(LinkError, link, unit("", "a"), unit(""), unit("")) == "duplicate unit main"


def test_import_of_the_wrong_kind():
    lib = unit(".var g | .export g", "lib")
    assert message(LinkError, link, func("tail g", pre=".import g"), lib) == "no func named g"


def test_natives_are_merged_by_name():
    lib = unit(".native a 0 | .native b 0 | .export g | .func g 0 | sys a | ret | .end", "lib")
    img = link(func("sys b | call g | sub | ret", pre=".native b 0 | .import g"), lib)
    assert VM(img, {"a": lambda vm: 1, "b": lambda vm: 10}).call("f") == 9


def test_conflicting_natives():
    units = unit(".native n 1"), unit(".native n 2", "lib")
    assert message(LinkError, link, *units) == "conflicting native n"


def test_only_needed_libraries_are_linked():
    libs = [unit(f".var {s} | .export {s}", s) for s in "abc"]
    assert link(unit(".import c a"), libs=libs).units == ["main", "c", "a"]


def test_first_library_that_exports_wins():
    libs = [unit(".var v 1 | .export v", "one"), unit(".var v 2 | .export v", "two")]
    assert VM(link(unit(".import v"), libs=libs)).peek("v") == 1


def test_library_is_not_used_for_a_resolved_import():
    img = link(
        unit(".import v"), unit(".var v | .export v", "own"), libs=[unit(".var v | .export v")]
    )
    assert img.units == ["main", "own"]


def test_library_needs_an_earlier_library():
    libs = [unit(".var b | .export b", "low"), unit(".import b | .var a | .export a", "high")]
    assert link(unit(".import a"), libs=libs).units == ["main", "high", "low"]


def test_library_chain_runs():
    base = unit(".var k 40 | .export k", "base")
    mid = unit(".import k | .export g | .func g 0 | gload k | ret | .end", "mid")
    assert VM(link(func("tail g", pre=".import g"), libs=[base, mid])).call("f") == 40


def test_library_with_an_unresolved_import():
    lib = unit(".import gone | .var a | .export a", "lib")
    assert message(LinkError, link, unit(".import a"), libs=[lib]) == "unresolved import gone"


def test_strings_of_several_units():
    lib = unit('.export g | .func g 0 | str "b" | out | str "a" | ret | .end', "lib")
    vm = VM(link(func('str "a" | out | tail g', pre=".import g"), lib))
    assert (vm.call("f"), vm.out) == ("a", ["a", "b"])


def test_jumps_survive_a_second_link():
    u = func("push 1 | jmp x | neg | x: ret")
    pad = unit(".func p 0 | nil | ret | .end", "pad")
    link(pad, u)
    assert listing(link(u), "main.f") == ["push 1", "jmp @3", "neg", "ret"]


def test_variables_survive_a_second_link():
    u = func("gload b | gload a | sub | ret", pre=".var a 1 | .var b 5")
    assert [VM(link(u)).call("f") for _ in range(2)] == [4, 4]


def test_later_link_leaves_an_earlier_image_alone():
    u = func('str "mine" | ret')
    img = link(u)
    link(unit('.func p 0 | str "other" | ret | .end', "pad"), u)
    assert VM(img).call("f") == "mine"


def test_handlers_are_relocated():
    pad = unit(".func p 0 | nil | nil | nil | ret | .end", "pad")
    img = link(pad, func("push 3 | a: throw | b: neg | ret | .catch a b b"))
    assert VM(img).call("f") == -3
    assert listing(img, "main.f") == ["push 3", "throw", "neg", "ret", ".catch @1 @2 @2"]


def test_listing_names_its_operands():
    body = r'str "a\n\"\\" | sys n | gstore v | load 0 | pack 1 | call f | ret'
    got = listing(link(func(body, "1", ".var u | .var v | .native n 1")), "main.f")
    assert got[:3] == [r'str "a\n\"\\"', "sys n", "gstore main.v"]
    assert got[3:] == ["load 0", "pack 1", "call main.f", "ret"]


def test_listing_of_an_unknown_function():
    assert message(LinkError, listing, link(func("nil | ret")), "f") == "no func named f"


def test_falling_off_the_end():
    for body in ("", "nil", "jmp x | x:", "nil | nil | jz x | ret | x:"):
        assert message(VerifyError, link, func(body)) == "main.f: falls off the end"


def test_every_function_is_verified():
    u = func("nil | ret", pre=".func g 0 | ret | .end")
    assert message(LinkError, link, u) == "main.g: stack underflow at line 7"


def test_uneven_branches():
    u = func("nil | nil | jz x | nil | x: ret")
    assert message(VerifyError, link, u) == "main.f: uneven stack at line 6"


def test_loop_that_grows_the_stack():
    assert message(VerifyError, link, func("x: nil | jmp x")) == "main.f: uneven stack at line 2"


def test_handler_starts_with_one_value():
    u = func("a: nil | ret | b: pop | ret | .catch a b b")
    assert message(VerifyError, link, u) == "main.f: stack underflow at line 5"


def test_verification_goes_on_after_a_loop():
    u = func("nil | jz y | x: jmp x | y: ret")
    assert message(VerifyError, link, u) == "main.f: stack underflow at line 5"


def test_unreachable_code_is_not_verified():
    assert machine("push 1 | ret | add").call("f") == 1


def test_instructions_need_all_their_operands():
    needs = {
        1: "pop,dup,store 0,gstore v,neg,not,new,len,out,jz x,jnz x,ret,throw",
        2: "swap,add,sub,mul,div,mod,and,or,shl,shr,lt,eq,get,pack 2,sys n,call f,tail f",
        3: "set,pack 3",
    }
    for n, texts in needs.items():
        for text in texts.split(","):
            u = func("nil | " * (n - 1) + f"{text} | x:", "2", ".var v | .native n 2")
            assert message(VerifyError, link, u) == f"main.f: stack underflow at line {n + 1}"


def test_instructions_leave_what_they_should():
    leaves = {
        0: "set",
        1: "pack 3,call f,sys n",
        2: "pop,store 0,gstore v,out,jz x,jnz x,get,add,sub,mul,div,mod,and,or,shl,shr,lt,eq",
        3: "swap,neg,not,new,len,jmp x",
        4: 'push 1,str "",nil,dup,load 0,gload v,gc',
    }
    for n, texts in leaves.items():
        for text in texts.split(","):
            body = f"nil | nil | nil | {text} | x: pack {n} | pop | ret"
            u = func(body, "3", ".var v | .native n 3")
            assert message(VerifyError, link, u) == "main.f: stack underflow at line 8"
