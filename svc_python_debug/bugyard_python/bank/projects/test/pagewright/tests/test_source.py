from pagewright import Break, Col, Geo, Head, Items, Para, Pre, Table, Toc, layout, read, render


def parsed(src):
    return [(type(b), b) for b in read(src)]


def typed(*blocks):
    return [(type(b), b) for b in blocks]


def test_read_paragraphs():
    assert parsed("\na \n  b\n  \n\nc") == typed(Para("a b"), Para("c"))


def test_read_headings():
    assert parsed("# A\nb\n\n### C\n\n#### D\n\n#E") == typed(
        Head("A b"), Head("C", 3), Para("#### D"), Para("#E")
    )


def test_read_labels():
    assert parsed("@a\n## A\n\n@p\nx\ny\n\n@alone") == typed(
        Head("A", 2, "a"), Para("x y", label="p"), Para("@alone")
    )


def test_read_pre():
    assert parsed("@c\n    # a\n      b\n\n    x\ny") == typed(Pre("# a\n  b", "c"), Para("x y"))


def test_read_break_and_contents():
    assert parsed("[toc]\n\n---\n\n----") == typed(Toc(2), Break(), Para("----"))


def test_read_bullets():
    assert parsed("- a\n- b\n- c\n  d\n\n-e") == typed(Items(("a", "b", "c d")), Para("-e"))


def test_read_numbered_items():
    assert parsed("9. a\n- b\n10. c") == typed(Items(("a - b", "c"), 9))


def test_read_plain_table():
    assert parsed("@t\n| a | b |\n|c|-\nMy\ncaption") == typed(
        Table((("a", "b"), ("c", "-")), (), (), "My caption", "t")
    )
    assert parsed("|a||") == typed(Table((("a", ""),)))


def test_read_tables_with_headers():
    cols = (Col(), Col(), Col("right"), Col("center"))
    assert parsed("@t\n|a|b\n|--|:--|--:|:-:|\n|1|2\nC") == typed(
        Table((("1", "2"),), cols, ("a", "b"), "C", "t")
    )
    assert parsed("|a\n|-") == typed(Table((), (Col(),), ("a",)))


def test_source_to_page():
    doc = layout(read("@t\n# Tea\n\nSee {ref:t}.{note:Hot.}\n\n- milk"), Geo(12, 8))
    assert render(doc, 0) == [
        "1 Tea",
        "=====",
        "",
        "See 1.[1]",
        "",
        "- milk",
        "----------",
        "[1] Hot.",
        "Tea        1",
    ]
