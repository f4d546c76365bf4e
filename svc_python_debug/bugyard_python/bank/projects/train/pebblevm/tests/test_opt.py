import pytest
from pebblevm import VM, Uncaught, assemble, link, listing, optimise


def unit(src, name="main"):
    """Assemble source in which " | " stands for a line break."""
    return assemble(src.replace(" | ", "\n"), name)


def func(body, sig="0", pre=""):
    """A unit that exports one function, f. Its body starts on line 2."""
    return unit(f".func f {sig} | {body} | .end | .export f | {pre}")


def thrown(fn, *args):
    with pytest.raises(Uncaught) as e:
        fn(*args)
    return e.value


def tuned(body, sig="1", pre=""):
    return " | ".join(listing(link(optimise(func(body, sig, pre))), "main.f"))


def fast(body, sig="0", pre=""):
    return VM(link(optimise(func(body, sig, pre))))


def test_folds_a_binary_operation():
    assert tuned("push 7 | push 2 | sub | ret") == "push 5 | ret"


def test_folds_nested_expressions():
    assert tuned("push 2 | push 3 | push 4 | add | mul | push 14 | eq | ret") == "push 1 | ret"


def test_folds_unary_operations():
    assert tuned("push 5 | neg | push 0 | not | pack 2 | ret") == "push -5 | push 1 | pack 2 | ret"


def test_folded_sum_wraps():
    assert tuned("push 2147483647 | push 1 | add | ret") == "push -2147483648 | ret"


def test_folded_product_wraps_before_a_branch():
    body = "push 65536 | push 65536 | mul | jz z | push 1 | ret | z: push 2 | ret"
    assert fast(body).call("f") == 2


def test_folded_shift_compares_as_negative():
    assert fast("push 3 | push 30 | shl | push 0 | lt | ret").call("f") == 1


def test_division_by_zero_is_not_folded():
    assert tuned("push 1 | push 0 | div | ret") == "push 1 | push 0 | div | ret"


def test_only_two_constants_fold():
    for body in (
        "load 0 | push 1 | add",
        "push 1 | load 0 | add",
        "load 0 | load 0 | add",
        "load 0 | neg",
    ):
        assert tuned(f"{body} | ret") == f"{body} | ret"


def test_other_instructions_on_constants_stay():
    assert (
        tuned("push 1 | push 2 | gstore v | ret", pre=".var v")
        == "push 1 | push 2 | gstore main.v | ret"
    )


def test_unused_values_go():
    for text in ("push 1", 'str "s"', "nil", "dup", "load 0", "gload v"):
        assert tuned(f"load 0 | {text} | pop | ret", pre=".var v") == "load 0 | ret"


def test_effects_before_a_pop_stay():
    assert tuned("gc | pop | nil | ret") == "gc | pop | nil | ret"


def test_negated_jz():
    assert tuned("x: load 0 | not | jz x | nil | ret") == "load 0 | jnz @0 | nil | ret"


def test_negated_jnz():
    assert tuned("nil | x: load 0 | not | jnz x | ret") == "nil | load 0 | jz @1 | ret"


def test_branch_always_taken():
    assert tuned("push 0 | jz x | push 1 | ret | x: push 2 | ret") == "push 2 | ret"
    assert tuned("push 9 | jnz x | push 1 | ret | x: push 3 | ret") == "push 3 | ret"


def test_branch_never_taken():
    assert tuned("push 4 | jz x | push 1 | ret | x: push 2 | ret") == "push 1 | ret"
    assert tuned("push 0 | jnz x | push 5 | ret | x: push 2 | ret") == "push 5 | ret"


def test_jump_chains_are_threaded():
    body = "load 0 | jz a | nil | ret | a: jmp b | c: push 1 | ret | d: jmp c | b: jmp d"
    assert tuned(body) == "load 0 | jz @4 | nil | ret | push 1 | ret"


def test_jump_to_a_branch_is_not_threaded():
    body = "x: load 0 | y: jz x | load 0 | jmp y"
    assert tuned(body) == "load 0 | jz @0 | load 0 | jmp @1"


def test_circular_jumps_are_left():
    body = "load 0 | jz b | a: jmp c | b: jmp a | c: jmp b"
    assert tuned(body) == "load 0 | jz @3 | jmp @4 | jmp @2 | jmp @3"


def test_jump_to_the_next_instruction_goes():
    assert tuned("nil | jmp x | x: ret") == "nil | ret"


def test_branch_to_the_next_instruction_stays():
    assert tuned("load 0 | jz x | x: nil | ret") == "load 0 | jz @2 | nil | ret"


def test_dead_code_goes():
    assert tuned("nil | throw | unused: nil | out") == "nil | throw"
    assert tuned("nil | tail f | ret") == "nil | tail main.f"


def test_no_fold_across_a_target_in_the_middle():
    body = "push 1 | x: push 2 | add | dup | jnz x | ret"
    assert tuned(body) == "push 1 | push 2 | add | dup | jnz @1 | ret"


def test_no_fold_across_a_target_at_the_end():
    body = "push 1 | push 2 | x: add | push 5 | jmp x"
    assert tuned(body) == "push 1 | push 2 | add | push 5 | jmp @2"


def test_fold_that_starts_at_a_target():
    body = "nil | x: push 1 | push 2 | add | out | load 0 | jz x | ret"
    assert tuned(body) == "nil | push 3 | out | load 0 | jz @1 | ret"


def test_catch_range_moves_with_the_code():
    body = "nil | pop | load 0 | a: push 1 | neg | div | b: ret | h: ret | .catch a b h"
    assert tuned(body) == "load 0 | push -1 | div | ret | ret | .catch @1 @3 @4"


def test_catch_start_is_a_fence():
    body = "push 1 | a: neg | ret | b: ret | .catch a b b"
    assert tuned(body) == "push 1 | neg | ret | ret | .catch @1 @3 @3"


def test_catch_end_is_a_fence():
    body = "a: load 0 | push 1 | b: neg | ret | h: ret | .catch a b h"
    assert tuned(body) == "load 0 | push 1 | neg | ret | ret | .catch @0 @2 @4"


def test_emptied_catch_goes_with_its_handler():
    assert tuned("a: nil | pop | b: push 1 | ret | h: ret | .catch a b h") == "push 1 | ret"


def test_one_instruction_catch_survives():
    vm = fast("nil | pop | push 8 | a: throw | b: neg | ret | .catch a b b")
    assert vm.call("f") == -8


def test_guarded_call_survives_optimising():
    body = "push 1 | neg | a: call g | b: ret | h: len | ret | .catch a b h"
    assert fast(body, pre='.func g 1 | str "four" | throw | .end').call("f") == 4


def test_optimised_fault_keeps_its_line():
    vm = fast("push 1 | push 1 | add | nil | add | ret")
    assert thrown(vm.call, "f").trace == [("main.f", 6)]


def test_optimised_code_needs_less_fuel():
    vm = fast("push 6 | push 7 | mul | ret")
    assert (vm.call("f"), vm.spent) == (42, 2)


def test_every_function_is_optimised():
    u = optimise(func("nil | ret", pre=".func g 0 | push 1 | neg | ret | .end"))
    assert listing(link(u), "main.g") == ["push -1", "ret"]


def test_original_keeps_its_instructions():
    u = func("push 1 | push 2 | add | ret")
    optimise(u)
    assert listing(link(u), "main.f") == ["push 1", "push 2", "add", "ret"]


def test_original_keeps_its_jumps():
    u = func("nil | pop | load 0 | jz x | push 1 | ret | x: push 2 | ret", "1")
    optimise(u)
    assert listing(link(u), "main.f")[3] == "jz @6"


def test_original_keeps_its_catches():
    u = func("push 1 | neg | a: throw | b: ret | .catch a b b")
    optimise(u)
    assert VM(link(u)).call("f") == -1


def test_optimising_twice_gives_the_same_code():
    u = func("push 2 | neg | x: load 0 | jz y | jmp x | y: ret", "1")
    for _ in range(2):
        got = listing(link(optimise(u)), "main.f")
        assert got == ["push -2", "load 0", "jz @4", "jmp @1", "ret"]
