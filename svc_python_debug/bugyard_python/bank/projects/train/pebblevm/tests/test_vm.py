import pytest
from pebblevm import VM, LinkError, OutOfFuel, Trap, Uncaught, assemble, link


def unit(src, name="main"):
    """Assemble source in which " | " stands for a line break."""
    return assemble(src.replace(" | ", "\n"), name)


def func(body, sig="0", pre=""):
    """A unit that exports one function, f. Its body starts on line 2."""
    return unit(f".func f {sig} | {body} | .end | .export f | {pre}")


def machine(body, sig="0", pre="", natives=None, **limits):
    return VM(link(func(body, sig, pre)), natives, **limits)


def calc(op, *args):
    loads = " | ".join(f"load {i}" for i in range(len(args)))
    return machine(f"{loads} | {op} | ret", str(len(args))).call("f", *args)


def thrown(fn, *args):
    with pytest.raises(Uncaught) as e:
        fn(*args)
    return e.value


def message(kind, fn, *args, **kw):
    with pytest.raises(kind) as e:
        fn(*args, **kw)
    return str(e.value)


def suspend(vm, *args, fuel):
    with pytest.raises(OutOfFuel):
        vm.call("f", *args, fuel=fuel)


def test_add_sub_mul():
    assert [calc(op, 7, 3) for op in ("add", "sub", "mul")] == [10, 4, 21]


def test_results_wrap():
    assert calc("add", 2**31 - 1, 2) == -(2**31) + 1
    assert calc("div", -(2**31), -1) == -(2**31)
    assert calc("neg", -(2**31)) == -(2**31)


def test_division_rounds_towards_zero():
    pairs = [(7, 2), (-7, 2), (7, -2), (-7, -2), (-6, 2), (1, 2), (-1, 2), (5, 1)]
    assert [calc("div", a, b) for a, b in pairs] == [3, -3, -3, 3, -3, 0, 0, 5]


def test_remainder_follows_the_dividend():
    assert [calc("mod", a, b) for a, b in [(7, 3), (-7, 3), (7, -3)]] == [1, -1, 1]


def test_zero_divisor():
    assert [thrown(calc, op, 1, 0).value for op in ("div", "mod")] == ["div", "div"]


def test_bitwise_operations():
    assert (calc("and", 12, 10), calc("or", 12, 10)) == (8, 14)


def test_shifts():
    assert (calc("shl", 3, 33), calc("shr", -16, 35), calc("shr", 8, 1)) == (6, -2, 4)


def test_less_than():
    assert [repr(calc("lt", a, 2)) for a in (1, 2, 3)] == ["1", "0", "0"]


def test_equality_of_any_values():
    pairs = [("a", "a"), (None, None), (1, "1"), (0, None)]
    assert [repr(calc("eq", a, b)) for a, b in pairs] == ["1", "1", "0", "0"]


def test_arrays_are_equal_by_identity():
    assert machine("pack 0 | pack 0 | eq | ret").call("f") == 0
    assert machine("pack 0 | dup | eq | ret").call("f") == 1


def test_only_zero_and_nil_are_false():
    assert [repr(calc("not", v)) for v in (0, None, "", 1, -1)] == ["1", "1", "0", "0", "0"]


def test_arithmetic_needs_integers():
    for args in (("add", "a", 1), ("lt", 1, None), ("neg", "a"), ("len", 5)):
        assert thrown(calc, *args).value == "type"


def test_length_of_a_string():
    assert calc("len", "abc") == 3


def test_stack_shuffles():
    vm = machine("push 1 | push 2 | push 3 | swap | dup | nil | pop | pack 4 | ret")
    assert vm.heap.items(vm.call("f")) == [1, 3, 2, 2]


def test_conditional_jumps():
    for op, want in (("jz", [2, 2, 1]), ("jnz", [1, 1, 2])):
        vm = machine(f"load 0 | {op} x | push 1 | ret | x: push 2 | ret", "1")
        assert [vm.call("f", v) for v in (0, None, "")] == want


def test_recursion():
    body = "load 0 | jz z | load 0 | dup | push 1 | sub | call f | mul | ret | z: push 1 | ret"
    assert machine(body, "1").call("f", 6) == 720


def test_callee_has_its_own_slots():
    g = ".func g 2 1 | load 2 | out | load 0 | load 1 | sub | store 2 | nil | load 2 | ret | .end"
    vm = machine("push 100 | push 9 | load 0 | call g | add | ret", "1", g)
    assert (vm.call("f", 4), vm.out) == (105, ["nil"])


def test_host_integers_wrap():
    vm = machine("load 0 | ret", "1", ".var v | .export v")
    vm.poke("v", 2**32 + 1)
    assert (vm.call("f", 2**32 - 2), vm.peek("v")) == (-2, 1)


def test_host_sees_exports_only():
    vm = machine("nil | ret", pre=".var v | .func g 0 | nil | ret | .end")
    assert message(LinkError, vm.call, "g") == "no func named g"
    assert message(LinkError, vm.peek, "v") == "no var named v"
    assert message(LinkError, vm.poke, "f", 1) == "no var named f"


def test_wrong_argument_count():
    vm = machine("load 0 | ret", "1")
    for args in ((), (1, 2)):
        with pytest.raises(TypeError):
            vm.call("f", *args)
    assert vm.call("f", 3) == 3


def test_state_lasts_between_calls():
    vm = machine("gload n | dup | out | push 1 | add | dup | gstore n | ret", pre=".var n 0")
    assert ([vm.call("f"), vm.call("f")], vm.out) == ([1, 2], ["0", "1"])


def test_machines_do_not_share_variables():
    img = link(unit(".var v 1 | .export v"))
    a, b = VM(img), VM(img)
    a.poke("v", 2)
    assert (a.peek("v"), b.peek("v")) == (2, 1)


def test_later_machine_starts_fresh():
    img = link(func("gload n | push 9 | gstore n | ret", pre=".var n 4"))
    assert [VM(img).call("f") for _ in range(2)] == [4, 4]


def test_reset_restores_variables_and_output():
    vm = machine("gload n | dup | out | nil | gstore n | ret", pre=".var n 6")
    for _ in range(3):
        assert (vm.call("f"), vm.out) == (6, ["6"])
        vm.reset()


def test_reset_drops_the_call_but_not_the_total():
    vm = machine("x: jmp x")
    suspend(vm, fuel=3)
    vm.reset()
    assert (vm.busy, vm.spent) == (False, 3)


def test_default_depth():
    vm = machine("load 0 | jz z | load 0 | push 1 | sub | call f | ret | z: nil | ret", "1")
    assert vm.call("f", 63) is None
    assert thrown(vm.call, "f", 64).value == "depth"


def test_depth_limit_counts_frames():
    err = thrown(machine("call f | ret", depth=3).call, "f")
    assert (err.value, err.trace) == ("depth", [("main.f", 2)] * 3)


def test_tail_calls_need_no_depth():
    body = (
        "load 0 | jz z | load 0 | push 1 | sub | load 1 | load 0 | add | tail f | z: load 1 | ret"
    )
    assert machine(body, "2", depth=1).call("f", 10, 0) == 55


def test_tail_call_returns_to_the_first_caller():
    pre = ".func g 0 1 | nil | push 2 | tail h | .end | .func h 1 | load 0 | ret | .end"
    assert machine("push 10 | call g | sub | ret", pre=pre).call("f") == 8


def test_tail_callee_gets_nil_locals():
    vm = machine("push 7 | store 0 | tail g", "0 1", ".func g 0 1 | load 0 | ret | .end")
    assert vm.call("f") is None


def test_self_tail_call_clears_locals():
    body = "load 1 | out | push 5 | store 1 | load 0 | jz z | push 0 | tail f | z: nil | ret"
    vm = machine(body, "1 1")
    vm.call("f", 1)
    assert vm.out == ["nil", "nil"]


def test_tail_call_lets_go_of_old_slots():
    vm = machine("load 0 | jz z | pack 0 | store 2 | nil | tail f | z: gc | ret", "1 2")
    assert vm.call("f", 1) == 1


def test_tail_loop_does_not_see_its_last_pass():
    body = "gload v | jz z | nil | gstore v | push 8 | store 0 | tail f | z: load 0 | ret"
    assert machine(body, "0 1", ".var v 1").call("f") is None


def test_tail_call_leaves_handlers_behind():
    vm = machine("a: tail g | b: ret | .catch a b b", pre=".func g 0 | nil | throw | .end")
    assert thrown(vm.call, "f").trace == [("main.g", 9)]


def test_native_gets_arguments_in_order():
    natives = {"n": lambda vm, a, b: 2**32 + a - b}
    vm = machine(
        "push 1 | push 9 | push 2 | sys n | pack 2 | ret", pre=".native n 2", natives=natives
    )
    assert vm.heap.items(vm.call("f")) == [1, 7]


def test_native_result_wraps():
    vm = machine("sys n | ret", pre=".native n 0", natives={"n": lambda vm: 2**31})
    assert vm.call("f") == -(2**31)


def test_natives_must_be_supplied():
    img = link(unit(".native n 0"))
    assert message(LinkError, VM, img) == "no native named n"
    assert message(LinkError, VM, img, {"m": print}) == "no native named n"


def test_native_can_throw():
    def refuse(vm):
        raise Trap("no")

    vm = machine("a: sys n | b: ret | .catch a b b", pre=".native n 0", natives={"n": refuse})
    assert vm.call("f") == "no"


def test_native_error_aborts_the_call():
    body = "a: load 0 | sys n | b: ret | .catch a b b"
    vm = machine(body, "1", ".native n 1", {"n": lambda vm, d: 6 // d})
    with pytest.raises(ZeroDivisionError):
        vm.call("f", 0)
    assert (vm.busy, vm.call("f", 2)) == (False, 3)


def test_handler_keeps_slots_and_drops_operands():
    body = "push 5 | store 1 | a: push 1 | push 2 | throw | b: load 0 | load 1 | pack 3 | ret"
    vm = machine(f"{body} | .catch a b b", "1 1")
    assert vm.heap.items(vm.call("f", 4)) == [2, 4, 5]


def test_dropped_operands_are_garbage():
    assert machine("a: pack 0 | nil | throw | b: gc | ret | .catch a b b", "0 1").call("f") == 1


def test_catch_in_a_callee_leaves_the_caller_alone():
    g = ".func g 1 | a: push 3 | throw | b: load 0 | add | ret | .catch a b b | .end"
    assert machine("push 50 | push 4 | call g | sub | ret", pre=g).call("f") == 43


def test_catch_starts_at_its_first_label():
    vm = machine("load 0 | neg | a: ret | b: ret | .catch a b b", "1")
    assert thrown(vm.call, "f", None).value == "type"


def test_catch_stops_before_its_second_label():
    vm = machine("a: push 1 | b: throw | h: ret | .catch a b h")
    assert thrown(vm.call, "f").value == 1


def test_first_declared_catch_wins():
    body = "a: nil | b: throw | x: push 1 | ret | y: push 2 | ret"
    assert machine(f"{body} | .catch a x y | .catch b x x").call("f") == 2
    assert machine(f"{body} | .catch a b y | .catch b x x").call("f") == 1


def test_exception_crosses_frames():
    pre = ".func g 0 | call h | ret | .end | .func h 0 | push 1 | push 0 | div | ret | .end"
    assert machine("a: call g | b: ret | .catch a b b", pre=pre).call("f") == "div"


def test_call_just_before_a_range_is_not_covered():
    vm = machine("call g | a: ret | b: ret | .catch a b b", pre=".func g 0 | push 2 | throw | .end")
    assert thrown(vm.call, "f").value == 2


def test_rethrow_reaches_the_outer_handler():
    g = ".func g 0 | a: push 4 | throw | b: neg | throw | .catch a b b | .end"
    assert machine("a: call g | ret | b: push 1 | sub | ret | .catch a b b", pre=g).call("f") == -5


def test_uncaught_trace_and_recovery():
    vm = machine("load 0 | call g | ret", "1", ".func g 1 | load 0 | neg | ret | .end")
    assert thrown(vm.call, "f", "x").trace == [("main.f", 3), ("main.g", 9)]
    assert (vm.busy, vm.trace(), vm.call("f", 2)) == (False, [], -2)
