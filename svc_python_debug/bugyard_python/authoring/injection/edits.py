"""Every small edit that can be made to a listing, with the category that a model is told."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from bugyard_python.authoring.injection import expression_edits, statement_edits
from bugyard_python.authoring.injection.sites import Listing, Site
from bugyard_python.tasks import Category

_KINDS_BY_CATEGORY = {
    Category.WRONG_OPERATOR: """move_boundary reverse_comparison blur_comparison negate_test
        swap_operator swap_operands swap_update swap_and_or drop_negation swap_branches drop_term
        flip_boolean opposite_call swap_jump drop_reversal if_for_while if_for_elif""",
    Category.OFF_BY_ONE: """shift_constant shift_range shift_index shift_count drop_offset
        skip_an_end drop_slice""",
    Category.MISSING_EDGE_CASE: """drop_guard drop_special_case drop_condition drop_bound drop_else
        drop_alternative drop_clamp drop_default drop_filter drop_cleaning drop_option always_run
        drop_jump drop_sorting test_truth_for_none""",
    Category.TYPE_ERROR: """swap_division drop_conversion wrong_conversion wrong_container
        append_for_extend""",
    Category.WRONG_RETURN: "drop_return return_a_part return_early wrong_sentinel",
    Category.RECURSION: "drop_recursion",
    Category.WRONG_VARIABLE: """swap_variable swap_attribute swap_arguments swap_items overwrite
        drop_copy drop_step swap_steps indent_step dedent_step reset_in_loop""",
}
KINDS = {kind: category for category, kinds in _KINDS_BY_CATEGORY.items() for kind in kinds.split()}


@dataclass(frozen=True)
class Edit:
    kind: str
    category: Category
    source: str
    """The whole edited listing. It is not normalised yet, and may not even compile."""


def all_edits(source: str) -> list[Edit]:
    """The edits to a normalised listing, in a fixed order. Some change no behaviour."""
    edits: dict[str, Edit] = {}
    for site in Listing(source).sites():
        for kind, edited in _edits_at(site):
            edits.setdefault(edited, Edit(kind, _category(kind, site), edited))
    return list(edits.values())


def _edits_at(site: Site) -> Iterator[tuple[str, str]]:
    node, replace = site.node, site.listing.replace
    rules = expression_edits.RULES if isinstance(node, ast.expr) else statement_edits.RULES
    for rule in rules:
        yield from ((kind, replace(node, node, new)) for kind, new in rule(site))
    if isinstance(node, ast.stmt) and site.following:
        for kind, new in statement_edits.neighbours(site):
            yield kind, replace(node, site.following[0], new)
    if kind_of_removal := statement_edits.removal(site):
        yield kind_of_removal, replace(node, node, "")


def _category(kind: str, site: Site) -> Category:
    """Where an edit is can say more than what it is."""
    category = KINDS[kind]
    if category is not Category.TYPE_ERROR and site.concerns_recursion():
        return Category.RECURSION
    in_return = any(isinstance(each.node, ast.Return) for each in site.lineage())
    return Category.WRONG_RETURN if in_return and category is Category.WRONG_VARIABLE else category
