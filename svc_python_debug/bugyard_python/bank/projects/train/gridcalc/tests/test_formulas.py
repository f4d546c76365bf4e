import pytest
from gridcalc import (
    CellError,
    FormulaError,
    Sheet,
)


def make(**entries):
    sheet = Sheet()
    sheet.update(entries)
    return sheet


def calc(formula, **entries):
    return make(Z99=formula, **entries).value("Z99")


def standard(formula):
    return make(Z99=formula).entry("Z99")


def position(formula):
    with pytest.raises(FormulaError) as caught:
        make(Z99=formula)
    return caught.value.position


def test_sums_and_products():
    assert calc("=2+3*4") == 14
    assert calc("=(2+3)*4") == 20


def test_grouping_from_the_left():
    assert calc("=10-3-2") == 5
    assert calc("=24/4/2") == 3
    assert calc("=2^3^2") == 64


def test_powers_and_minus():
    assert calc("=-2^2") == 4
    assert calc("=2*3^2") == 18
    assert calc("=--3") == 3
    assert calc("=2^-1") == 0.5


def test_join_precedence():
    assert calc("=1+2&3") == "33"
    assert calc('="a"&"b"="ab"') is True


def test_quotes_in_text():
    assert calc('="say ""hi"""') == 'say "hi"'
    assert calc('=""') == ""


def test_boolean_literals():
    assert calc("=true") is True
    assert calc("=FALSE") is False


def test_arithmetic_conversions():
    assert calc('="4"+TRUE+A1') == 5
    assert calc("=FALSE*3") == 0
    assert calc('="four"+1') == CellError.VALUE


def test_join_displays():
    assert calc('=1.50&TRUE&A1&"x"') == "1.5TRUEx"
    assert calc('=-0&""') == "0"


def test_fifteen_digits():
    assert calc('=1/3&""') == "0.333333333333333"
    assert calc('=0.1+0.2&""') == "0.3"


def test_equality():
    assert calc("=2=2") is True
    assert calc("=2=3") is False
    assert calc("=2<>3") is True
    assert calc("=2<>2") is False


def test_less_than():
    assert calc("=1<2") is True
    assert calc("=2<2") is False
    assert calc("=2<=2") is True
    assert calc("=3<=2") is False


def test_greater_than():
    assert calc("=10>9") is True
    assert calc("=2>2") is False
    assert calc("=2>=2") is True
    assert calc("=1>=2") is False


def test_texts_ignore_case():
    assert calc('="Oak"="oAK"') is True
    assert calc('="a"<"B"') is True


def test_types_are_ranked():
    assert calc('=999<"1"') is True
    assert calc('="zz"<FALSE') is True
    assert calc("=1=TRUE") is False
    assert calc("=TRUE>FALSE") is True


def test_empty_suits_the_other_side():
    assert calc("=A1=0") is True
    assert calc('=""=A1') is True
    assert calc("=A1=FALSE") is True
    assert calc("=A1=A2") is True
    assert calc('=A1<"a"') is True


def test_empty_result_is_zero():
    assert calc("=A1") == 0


def test_range_as_a_single_value():
    assert calc("=A1:A2") == CellError.VALUE
    assert calc("=B2:B2+1", B2="4") == 5


def test_division_by_zero():
    assert calc("=1/A1") == CellError.DIV0


def test_impossible_numbers():
    assert calc("=(-8)^0.5") == CellError.NUM
    assert calc("=10^400") == CellError.NUM
    assert calc("=10^200*10^200") == CellError.NUM


def test_left_error_wins():
    assert calc("=#REF!+1/0") == CellError.REF
    assert calc("=1/0&nope") == CellError.DIV0


def test_errors_pass_through_cells():
    assert calc("=-A1", A1="=1/0") == CellError.DIV0


def test_unknown_function():
    assert calc("=NOPE(1)") == CellError.NAME


def test_too_few_arguments():
    assert calc("=SUM()") == CellError.VALUE
    assert calc("=IF(1)") == CellError.VALUE
    assert calc("=IFERROR(1)") == CellError.VALUE
    assert calc("=LOOKUP(1,A1)") == CellError.VALUE


def test_too_many_arguments():
    assert calc("=NOT(1,2)") == CellError.VALUE
    assert calc("=ABS(1,2)") == CellError.VALUE
    assert calc("=LEN(1,2)") == CellError.VALUE
    assert calc("=ROUND(1,2,3)") == CellError.VALUE
    assert calc("=IF(1,2,3,4)") == CellError.VALUE
    assert calc("=IFERROR(1,2,3)") == CellError.VALUE
    assert calc("=LOOKUP(1,A1,1,1)") == CellError.VALUE


def test_sum_takes_only_numbers_from_cells():
    assert calc("=SUM(A1:A4,B1)", A1="1", A2="'5", A3="TRUE", A4="2", A5="50", B1="x") == 3


def test_sum_converts_direct_arguments():
    assert calc('=SUM(1,"2",TRUE)') == 4
    assert calc('=SUM("x")') == CellError.VALUE


def test_first_error_in_reading_order():
    assert calc("=SUM(A1:B2)", A2="=1/0", B1="=nope") == CellError.NAME


def test_first_error_after_later_edit():
    sheet = make(A2="=#REF!", C1="=MAX(A1:A2)")
    sheet.set("A1", "=1/0")
    assert sheet.value("C1") == CellError.DIV0


def test_first_error_ignores_typing_order():
    assert calc("=COUNT(A1:C1)", C1="=10^999", A1='="x"*2') == CellError.VALUE


def test_first_error_after_retyping_a_cell():
    sheet = make(B1="=nope", C1="=1/0", A3="=SUM(B1:C1)")
    sheet.clear("B1")
    sheet.set("B1", "=#REF!")
    assert sheet.value("A3") == CellError.REF


def test_first_error_after_undoing_a_clear():
    sheet = make(B2="=10^999", A3="=nope", D1="=MIN(A2:B3)")
    sheet.clear("B2")
    sheet.undo()
    assert sheet.value("D1") == CellError.NUM


def test_average():
    assert calc("=AVERAGE(A1:A4,9)", A1="1", A3="2", A4="n/a") == 4
    assert calc("=AVERAGE(A1:A3)") == CellError.DIV0


def test_min_and_max():
    assert calc("=MIN(4,2,7)") == 2
    assert calc("=MAX(-4,-2,-7)") == -2
    assert calc("=MIN(A1:A3)") == 0
    assert calc("=MAX(A1:A3)") == 0


def test_count():
    assert calc("=COUNT(A1:C2,5)", A1="0", B2="3", C1="x", C2="FALSE") == 3


def test_and_or_not():
    assert calc("=AND(1,TRUE)") is True
    assert calc("=AND(1,0)") is False
    assert calc("=OR(A1,-2)") is True
    assert calc("=OR(0,FALSE)") is False
    assert calc("=NOT(0)") is True


def test_logic_evaluates_everything():
    assert calc('=AND(0,"x")') == CellError.VALUE
    assert calc("=OR(1,nope)") == CellError.NAME


def test_abs_and_len():
    assert calc("=ABS(-3)+ABS(2)") == 5
    assert calc("=LEN(12.50)") == 4


def test_round_halves():
    assert calc("=ROUND(2.5)") == 3
    assert calc("=ROUND(-2.5)") == -3
    assert calc("=ROUND(2.49)") == 2


def test_round_digits():
    assert calc("=ROUND(1.005,2)") == 1.01
    assert calc("=ROUND(1250,-2)") == 1300
    assert calc("=ROUND(1.26,1.9)") == 1.3


def test_round_digit_limits():
    assert calc("=ROUND(1.5,15)") == 1.5
    assert calc("=ROUND(1.5,16)") == CellError.NUM
    assert calc("=ROUND(1.5,-16)") == CellError.NUM


def test_if_is_lazy():
    assert calc('=IF(1,"y",1/0)') == "y"
    assert calc('=IF(0,1/0,"n")') == "n"
    assert calc("=IF(0,5)") is False


def test_iferror():
    assert calc('=IFERROR(1/0,"none")') == "none"
    assert calc("=IFERROR(6,1/0)") == 6
    assert calc("=IFERROR(nope,2)") == 2


def test_lookup_first_match():
    assert calc('=LOOKUP("FIG",B2:C4,2)', B2="nut", C2="1", B3="fig", C3="2", B4="fig", C4="3") == 2


def test_lookup_skips_empty_keys():
    assert calc("=LOOKUP(0,A1:B2,2)", B1="no", A2="0", B2="yes") == "yes"


def test_lookup_stays_in_the_table():
    assert calc("=LOOKUP(7,A1:B2,2)", A1="'7", A3="7") == CellError.NA


def test_lookup_column_bounds():
    assert calc("=LOOKUP(7,A1:B1,1.9)", A1="7") == 7
    assert calc("=LOOKUP(7,A1:B1,0)") == CellError.REF
    assert calc("=LOOKUP(7,A1:B1,3)") == CellError.REF


def test_lookup_reaches_the_last_row():
    assert calc("=LOOKUP(30,C5:E7,3)", C5="10", C6="20", C7="30", E7="high") == "high"


def test_lookup_needs_a_table():
    assert calc("=LOOKUP(1,2,1)") == CellError.VALUE
    assert calc("=LOOKUP(1,nope,1)") == CellError.NAME


def test_standard_form():
    assert standard('= sum( a1 , rate, 1.50 ) & "a b" & true') == '=SUM(A1,RATE,1.50)&"a b"&TRUE'


def test_needless_brackets_go():
    assert standard("=((1+2))+(3*4)") == "=1+2+3*4"


def test_looser_operands_keep_brackets():
    assert standard("=(1+2)*-(3^4)") == "=(1+2)*-(3^4)"


def test_right_operand_keeps_brackets():
    assert standard("=1-(2-3)") == "=1-(2-3)"
    assert standard("=1+(2+3)") == "=1+(2+3)"


def test_range_corners_ascend():
    assert standard("=SUM($C1:A$5)") == "=SUM(A1:$C$5)"
    assert standard("=SUM(B$9:B2)") == "=SUM(B2:B$9)"


def test_formula_ends_early():
    assert position("=1+") == 3
    assert position("=(1") == 3
    assert position("=SUM(1,2") == 8


def test_stray_tokens():
    assert position("=1 2") == 3
    assert position("=2*?") == 3
    assert position('="open') == 1
    assert position("=SUM(1,)") == 7


def test_syntax_error_message():
    with pytest.raises(FormulaError, match=r"^syntax error at position 1$"):
        Sheet().set("A1", "=")
