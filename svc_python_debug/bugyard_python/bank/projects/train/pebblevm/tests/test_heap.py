import pytest
from pebblevm import VM, Heap, OutOfFuel, StaleRef, StateError, Trap, Uncaught, assemble, link, show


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


def fault(fn, *args):
    with pytest.raises(Trap) as e:
        fn(*args)
    return e.value.value


def suspend(vm, *args, fuel):
    with pytest.raises(OutOfFuel):
        vm.call("f", *args, fuel=fuel)


def test_fresh_heap_is_empty():
    h = Heap(8)
    assert (h.used, h.peak, h.runs) == (0, 0, 0)


def test_arrays_take_a_header_word():
    h = Heap(8)
    assert (h.items(h.new(2)), h.items(h.new(0)), h.used) == ([None, None], [], 4)


def test_host_reads_and_writes():
    h = Heap(8)
    r = h.pack([1, "a", 2**32 + 3])
    h.set(r, 0, 2**31)
    assert (h.get(r, 0), h.get(r, 1), h.get(r, 2)) == (-(2**31), "a", 3)


def test_items_are_copied_in_and_out():
    h = Heap(8)
    src = [1]
    r = h.pack(src)
    src.append(2)
    h.items(r).append(3)
    assert h.items(r) == [1]


def test_index_bounds():
    h = Heap(8)
    r = h.new(2)
    assert [fault(h.get, r, 2), fault(h.set, r, -1, 0), fault(h.new, -1)] == ["bounds"] * 3


def test_heap_operand_types():
    h = Heap(8)
    assert [fault(h.get, 0, 0), fault(h.get, h.new(1), "0"), fault(h.new, None)] == ["type"] * 3


def test_exact_fit_needs_no_collection():
    h = Heap(5)
    h.new(1)
    h.new(2)
    assert (h.used, h.runs) == (5, 0)


def test_full_heap_collects_once():
    h = Heap(5)
    old = h.new(1)
    h.new(4)
    assert (h.alive(old), h.used, h.runs) == (False, 5, 1)


def test_out_of_memory_takes_nothing():
    h = Heap(5)
    h.pin(h.new(1))
    assert fault(h.new, 3) == "oom"
    assert (h.used, h.peak, h.runs) == (2, 2, 1)


def test_peak_outlasts_a_collection():
    h = Heap(20)
    h.new(3)
    h.new(4)
    assert h.collect() == 2
    h.new(1)
    assert (h.used, h.peak) == (2, 9)


def test_lowest_address_is_reused():
    h = Heap(20)
    refs = [h.new(0) for _ in range(4)]
    h.pin(refs[1])
    h.collect()
    assert [h.new(0).addr for _ in range(4)] == [0, 2, 3, 4]


def test_freed_array_is_stale():
    h = Heap(8)
    r = h.new(1)
    h.collect()
    with pytest.raises(StaleRef):
        h.get(r, 0)


def test_reused_address_does_not_revive_a_reference():
    h = Heap(2)
    old, new = h.new(1), h.new(1)
    assert (old.addr, new.addr, h.alive(old), h.alive(new)) == (0, 0, False, True)


def test_reference_of_another_heap():
    a, b = Heap(4), Heap(4)
    b.new(1)
    with pytest.raises(StaleRef):
        b.items(a.new(1))


def test_pins_nest():
    h = Heap(8)
    r = h.new(1)
    h.pin(r)
    h.pin(r)
    h.unpin(r)
    assert h.collect() == 0
    h.unpin(r)
    assert h.collect() == 1


def test_unpin_without_a_pin():
    h = Heap(8)
    with pytest.raises(StateError):
        h.unpin(h.new(0))


def test_pinned_array_keeps_its_children():
    h = Heap(8)
    kid = h.pack([7])
    h.pin(h.pack([kid]))
    assert [h.collect(), h.collect(), h.alive(kid)] == [0, 0, True]


def test_child_added_to_a_pinned_array_later():
    h = Heap(8)
    box = h.new(1)
    h.pin(box)
    h.collect()
    h.set(box, 0, h.pack(["late"]))
    h.collect()
    assert show(h, box) == '[["late"]]'


def test_cycles_are_collected():
    h = Heap(8)
    a = h.new(1)
    h.set(a, 0, h.pack([a]))
    h.pin(a)
    assert h.collect() == 0
    h.unpin(a)
    assert (h.collect(), h.used) == (2, 0)


def test_items_being_packed_survive():
    h = Heap(6)
    kid = h.pack([1])
    h.new(2)
    assert show(h, h.pack([kid])) == "[[1]]"


def test_show_plain_values():
    assert [show(Heap(0), v) for v in (None, -3, 'a"b')] == ["nil", "-3", 'a"b']


def test_show_nested_and_shared_arrays():
    h = Heap(20)
    kid = h.pack([2])
    assert show(h, h.pack([kid, "a\n", None, kid])) == '[[2], "a\\n", nil, [2]]'


def test_show_an_array_inside_itself():
    h = Heap(20)
    a = h.new(1)
    h.set(a, 0, h.pack([1, a]))
    assert show(h, a) == "[[1, [...]]]"


def test_guest_array_instructions():
    vm = machine("push 3 | new | dup | push 1 | push 9 | set | dup | out | push 1 | get | ret")
    assert (vm.call("f"), vm.out) == (9, ["[nil, 9, nil]"])


def test_guest_packs_in_push_order():
    vm = machine("push 1 | push 2 | pack 0 | pack 3 | dup | out | len | ret")
    assert (vm.call("f"), vm.out) == (3, ["[1, 2, []]"])


def test_slots_operands_and_variables_are_roots():
    body = "pack 0 | store 0 | pack 0 | gstore v | pack 0 | pack 0 | pop | gc | ret"
    assert machine(body, "0 1", ".var v").call("f") == 1


def test_callers_keep_their_arrays():
    vm = machine("pack 0 | call g | pack 2 | out | nil | ret", pre=".func g 0 | gc | ret | .end")
    vm.call("f")
    assert vm.out == ["[[], 0]"]


def test_garbage_loop_runs_in_a_small_heap():
    body = "x: push 2 | new | pop | load 0 | push 1 | sub | dup | store 0 | jnz x | nil | ret"
    vm = machine(body, "1", words=7)
    vm.call("f", 9)
    assert (vm.heap.runs, vm.heap.used, vm.heap.peak) == (4, 3, 6)


def test_default_heap_size():
    vm = machine("load 0 | new | len | ret", "1")
    assert vm.call("f", 1023) == 1023
    assert thrown(vm.call, "f", 1024).value == "oom"


def test_result_is_held_until_the_next_call():
    vm = machine("gc | pack 1 | ret")
    first = vm.call("f")
    assert vm.heap.collect() == 0
    assert vm.heap.items(vm.call("f")) == [1]
    assert vm.heap.alive(first) is False


def test_uncaught_value_is_held():
    vm = machine("pack 0 | push 4 | pack 1 | throw")
    err = thrown(vm.call, "f")
    assert (vm.heap.collect(), vm.heap.items(err.value)) == (1, [4])


def test_pinned_result_outlives_later_calls():
    vm = machine("gc | pop | load 0 | pack 1 | pack 1 | ret", "1")
    first = vm.call("f", 1)
    vm.heap.pin(first)
    vm.call("f", 2)
    vm.call("f", 3)
    assert show(vm.heap, first) == "[[1]]"


def test_native_arguments_survive_a_collection():
    vm = machine(
        "pack 0 | sys n | ret", pre=".native n 1", natives={"n": lambda vm, r: vm.heap.collect()}
    )
    assert vm.call("f") == 0


def test_native_that_allocates_can_read_its_argument():
    def grow(vm, r):
        big = vm.heap.new(2)
        vm.heap.set(big, 0, vm.heap.get(r, 0))
        return big

    body = "push 2 | new | pop | push 5 | pack 1 | sys grow | ret"
    vm = machine(body, pre=".native grow 1", natives={"grow": grow}, words=6)
    assert show(vm.heap, vm.call("f")) == "[5, nil]"


def test_native_cannot_take_the_space_of_its_argument():
    body = "push 3 | new | sys n | ret"
    vm = machine(body, pre=".native n 1", natives={"n": lambda vm, r: vm.heap.new(3)}, words=7)
    assert thrown(vm.call, "f").value == "oom"


def test_reset_lets_go_of_arrays():
    vm = machine("pack 0 | gstore v | pack 0 | ret", pre=".var v")
    vm.call("f")
    vm.reset()
    assert vm.heap.collect() == 2


def test_variables_are_roots_after_a_reset():
    vm = machine("push 1 | pack 1 | gstore v | gc | ret", pre=".var v")
    vm.reset()
    assert vm.call("f") == 0


def test_poked_array_survives_after_a_reset():
    vm = VM(link(unit(".var v | .export v")))
    vm.reset()
    vm.poke("v", vm.heap.pack([3]))
    vm.heap.collect()
    assert show(vm.heap, vm.peek("v")) == "[3]"


def test_abort_lets_go_of_operands():
    vm = machine("pack 0 | x: jmp x")
    suspend(vm, fuel=6)
    assert vm.heap.collect() == 0
    vm.abort()
    assert vm.heap.collect() == 1
