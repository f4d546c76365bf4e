"""One change to a parsed query, and the mutant that it makes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from bugyard_sql.authoring.syntax import Node, show
from bugyard_sql.bank.flaws import Flaw, Kind


@dataclass(frozen=True)
class Edit:
    kind: Kind
    node: Node
    change: Callable[[Node], object]
    """Alters the counterpart of `node` in a copy of its tree."""
    variant: object = None
    """Tells apart edits of one kind at one node."""
    natural: bool = True
    """Whether a person might make this mistake. Other edits only sharpen the hidden databases."""
    about: tuple[Node, ...] = ()
    """Other nodes that a review of this flaw would speak of."""

    @cached_property
    def key(self) -> tuple[object, ...]:
        """The same for this edit in any version of the query that leaves its node alone."""
        place = self.node.parent.key if self.node.parent else ""
        return self.kind, self.variant, place, self.node

    def applied(self) -> Node:
        root = self.node.root()
        position = next(i for i, node in enumerate(root.walk()) if node is self.node)
        copy = root.copy()
        target = list(copy.walk())[position]
        changed = self.change(target)
        return changed if target is copy and isinstance(changed, Node) else copy


@dataclass(frozen=True)
class Mutant:
    """A query with flaws."""

    tree: Node
    flaws: tuple[Flaw, ...]
    edit: Edit | None = None
    """The last edit that made it, or None if the schema's author wrote it."""

    @cached_property
    def sql(self) -> str:
        return show(self.tree)

    @property
    def kind(self) -> Kind:
        return self.flaws[-1].kind

    @property
    def natural(self) -> bool:
        return self.edit is None or self.edit.natural


def swap(kind: Kind, node: Node, new: Node, *, natural: bool = True) -> Edit:
    """The edit that puts `new` in the place of `node`."""
    return Edit(kind, node, lambda old: old.replace(new.copy()), new, natural, (new,))


def recast(kind: Kind, node: Node, new: type[Node], *, natural: bool = True) -> Edit:
    """The edit that keeps a node's operands and changes its operator or function."""
    operands = {k: v for k, v in node.copy().args.items() if k in new.arg_types}
    return swap(kind, node, new(**operands), natural=natural)


def setting(kind: Kind, node: Node, /, *, natural: bool = True, **args: object) -> Edit:
    """The edit that sets some of a node's arguments."""

    def change(target: Node) -> None:
        for name, value in args.items():
            target.set(name, value.copy() if isinstance(value, Node) else value)

    return Edit(kind, node, change, args, natural)
