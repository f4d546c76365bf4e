import pytest
from pebblevm import VM, AsmError, PebbleError, assemble, link, listing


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


def test_comments_and_blank_lines_are_skipped():
    assert machine("; nothing |  | push 4;four | ret ; done").call("f") == 4


def test_decimal_and_hex_numbers():
    vm = machine("push 019 | out | push 0x1F | out | push -0x10 | ret")
    assert (vm.call("f"), vm.out) == (-16, ["19", "31"])


def test_extreme_literals_are_accepted():
    assert machine("push 4294967295 | ret").call("f") == -1
    assert machine("push -2147483648 | ret").call("f") == -2147483648


def test_literals_beyond_a_word_are_refused():
    assert message(AsmError, func, "push 4294967296") == "line 2: bad number 4294967296"
    assert message(AsmError, func, "push -2147483649") == "line 2: bad number -2147483649"


def test_malformed_numbers():
    assert message(AsmError, func, "push 1x") == "line 2: bad number 1x"
    assert message(AsmError, unit, ".var v ten") == "line 1: bad number ten"


def test_string_keeps_blanks_and_semicolons():
    assert machine('str "a ; b" ; note | ret').call("f") == "a ; b"


def test_string_escapes():
    assert machine(r'str "a\n\"\\n\q" | ret').call("f") == 'a\n"\\nq'


def test_unterminated_string():
    assert message(AsmError, func, 'nil | str "abc') == "line 3: unterminated string"


def test_string_operand_needs_quotes():
    assert message(AsmError, func, "str abc") == "line 2: bad string abc"


def test_error_carries_its_line():
    with pytest.raises(PebbleError) as e:
        assemble("\n\n.bogus")
    assert (e.value.line, str(e.value)) == (3, "line 3: unexpected .bogus")


def test_misplaced_statements():
    assert message(AsmError, unit, "push 1") == "line 1: unexpected push"
    assert message(AsmError, func, ".var x") == "line 2: unexpected .var"


def test_instruction_operand_counts():
    for text in ("push", "push 1 2", "ret 1", "jmp", ".catch a b", ".catch a b c d", ".end f"):
        assert message(AsmError, func, text) == "line 2: wrong number of operands"


def test_directive_operand_counts():
    for text in (".func f", ".func f 0 0 0", ".var", ".var a 1 2", ".const a", ".native a 1 2"):
        assert message(AsmError, unit, text) == "line 1: wrong number of operands"


def test_constants_stand_for_numbers():
    u = unit(".const A 7 | .const B A | .var v B | .export v f | .func f 0 | push B | ret | .end")
    vm = VM(link(u))
    assert (vm.call("f"), vm.peek("v")) == (7, 7)


def test_constant_must_come_first():
    assert message(AsmError, func, "push K", pre=".const K 1") == "line 2: bad number K"


def test_variable_starts_as_nil():
    vm = VM(link(unit(".var a | .var b 0 | .export a b a")))
    assert (vm.peek("a"), vm.peek("b")) == (None, 0)


def test_bad_names():
    assert message(AsmError, unit, ".var 9x") == "line 1: bad name 9x"
    assert message(AsmError, func, "a-b: nil") == "line 2: bad name a-b"


def test_one_namespace_for_a_unit():
    assert message(AsmError, unit, ".var a | .func a 0") == "line 2: duplicate name a"
    assert message(AsmError, unit, ".const b 1 | .import c b") == "line 2: duplicate name b"


def test_duplicate_label():
    assert message(AsmError, func, "a: nil | a: ret") == "line 3: duplicate label a"


def test_undefined_label_is_reported_at_its_use():
    assert message(AsmError, func, "nil | jz gone | nil") == "line 3: undefined label gone"
    assert message(AsmError, func, ".catch a b c | a: nil | b:") == "line 2: undefined label c"


def test_labels_are_local_to_their_function():
    vm = machine("jmp x | x: tail g", pre=".func g 0 | push 6 | jmp x | neg | x: ret | .end")
    assert vm.call("f") == 6


def test_several_labels_on_a_line():
    assert listing(link(func("nil | a: b: jz b2 | b2: | nil | jmp b")), "main.f")[-1] == "jmp @1"


def test_slot_range():
    assert message(AsmError, func, "load 3", "1 2") == "line 2: 3 is out of range"
    assert message(AsmError, func, "store -1", "1") == "line 2: -1 is out of range"


def test_no_locals_by_default():
    assert message(AsmError, func, "load 1", "1") == "line 2: 1 is out of range"


def test_count_range():
    assert machine("load 254 | ret", "0 255").call("f") is None
    assert message(AsmError, func, "pack 256") == "line 2: 256 is out of range"
    assert message(AsmError, unit, ".native n 256") == "line 1: 256 is out of range"


def test_undefined_names():
    assert message(AsmError, func, "call g") == "line 2: undefined name g"
    assert message(AsmError, unit, ".var a | .export a b") == "line 2: undefined name b"


def test_names_of_the_wrong_kind():
    assert message(AsmError, func, "gload f") == "line 2: undefined name f"
    assert message(AsmError, func, "sys n", pre=".import n") == "line 2: undefined name n"
    assert message(AsmError, unit, ".import a | .export a") == "line 2: undefined name a"


def test_empty_or_backward_catch_range():
    assert message(AsmError, func, "a: b: nil | .catch a b a") == "line 3: empty catch range"
    assert message(AsmError, func, ".catch b a a | a: nil | b:") == "line 2: empty catch range"


def test_missing_end():
    assert message(AsmError, unit, ".var v | .func f 0 | nil") == "line 2: missing .end"


def test_default_unit_name():
    assert link(assemble("")).units == ["main"]
