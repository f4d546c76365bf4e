import pytest
from pebblevm import VM, OutOfFuel, StateError, Uncaught, assemble, link


def unit(src, name="main"):
    """Assemble source in which " | " stands for a line break."""
    return assemble(src.replace(" | ", "\n"), name)


def func(body, sig="0", pre=""):
    """A unit that exports one function, f. Its body starts on line 2."""
    return unit(f".func f {sig} | {body} | .end | .export f | {pre}")


def machine(body, sig="0", pre="", natives=None, **limits):
    return VM(link(func(body, sig, pre)), natives, **limits)


def thrown(fn, *args):
    with pytest.raises(Uncaught) as e:
        fn(*args)
    return e.value


def suspend(vm, *args, fuel):
    with pytest.raises(OutOfFuel):
        vm.call("f", *args, fuel=fuel)


def test_exact_fuel_is_enough():
    vm = machine("push 1 | ret")
    assert (vm.call("f", fuel=2), vm.spent, vm.busy) == (1, 2, False)


def test_one_short_suspends():
    vm = machine("push 1 | neg | ret")
    suspend(vm, fuel=2)
    assert (vm.busy, vm.spent, vm.trace()) == (True, 2, [("main.f", 4)])
    assert vm.resume(1) == -1


def test_plain_instructions_cost_one():
    body = 'str "s" | len | dup | swap | store 0 | gstore v | gload v | load 0 | out | not | jz x'
    vm = machine(f"{body} | x: nil | jnz y | y: jmp z | z: nil | nil | pop | ret", "0 1", ".var v")
    vm.call("f")
    assert vm.spent == 18


def test_arithmetic_costs_one():
    names = ["add", "sub", "mul", "div", "mod", "and", "or", "shl", "shr", "lt", "eq"]
    vm = machine("push 1 | " + "".join(f"push 1 | {op} | " for op in names) + "ret")
    vm.call("f")
    assert vm.spent == 24


def test_heap_costs():
    vm = machine("push 1 | new | dup | push 0 | gc | set | push 0 | get | pack 1 | ret")
    vm.call("f")
    assert vm.spent == 25


def test_call_costs():
    pre = ".native n 0 | .func g 0 | tail h | .end | .func h 0 | sys n | ret | .end"
    vm = machine("call g | ret", pre=pre, natives={"n": lambda vm: 0})
    vm.call("f")
    assert vm.spent == 12


def test_faults_are_paid_for():
    vm = machine("a: nil | new | b: throw | .catch a b b")
    thrown(vm.call, "f")
    assert vm.spent == 6


def test_default_fuel():
    vm = machine("x: gc | not | pop | nil | pop | nil | pop | nil | pop | nil | jz x | jmp x")
    with pytest.raises(OutOfFuel):
        vm.call("f")
    assert vm.spent == 5000
    with pytest.raises(OutOfFuel):
        vm.resume(9)
    assert vm.spent == 5000


def test_resume_has_a_default():
    vm = machine("gc | ret")
    suspend(vm, fuel=0)
    assert vm.resume() == 0


def test_small_refills_add_up():
    vm = machine("pack 0 | len | ret")
    suspend(vm, fuel=2)
    with pytest.raises(OutOfFuel):
        vm.resume(1)
    assert vm.spent == 0
    assert vm.resume(3) == 0


def test_unpaid_instruction_has_no_effect():
    seen = []
    vm = machine(
        "push 3 | sys n | ret", pre=".native n 1", natives={"n": lambda vm, v: seen.append(v)}
    )
    suspend(vm, fuel=5)
    assert seen == []
    vm.resume(2)
    assert seen == [3]


def test_suspended_trace_shows_callers():
    vm = machine("nil | call g | ret", pre=".func g 0 | nil | ret | .end")
    suspend(vm, fuel=5)
    assert vm.trace() == [("main.f", 3), ("main.g", 9)]


def test_guest_cannot_catch_running_dry():
    vm = machine("a: jmp a | b: ret | .catch a b b")
    suspend(vm, fuel=7)
    assert vm.spent == 7


def test_fuel_is_not_kept_after_a_return():
    vm = machine("nil | ret")
    vm.call("f", fuel=50)
    suspend(vm, fuel=1)
    assert vm.spent == 3


def test_fuel_is_not_kept_after_an_uncaught_exception():
    vm = machine("load 0 | neg | x: jmp x", "1")
    thrown(vm.call, "f", None)
    suspend(vm, 1, fuel=10)
    assert vm.spent == 12


def test_fuel_is_not_kept_after_an_abort():
    vm = machine("gc | ret")
    suspend(vm, fuel=9)
    vm.abort()
    suspend(vm, fuel=9)
    assert vm.spent == 0


def test_fuel_is_not_kept_after_a_reset():
    vm = machine("pack 0 | ret")
    suspend(vm, fuel=3)
    vm.reset()
    suspend(vm, fuel=4)
    assert vm.trace() == [("main.f", 3)]


def test_call_while_suspended():
    vm = machine("push 2 | ret")
    suspend(vm, fuel=1)
    with pytest.raises(StateError):
        vm.call("f")
    assert vm.resume(1) == 2


def test_resume_without_a_call():
    with pytest.raises(StateError):
        machine("nil | ret").resume()
