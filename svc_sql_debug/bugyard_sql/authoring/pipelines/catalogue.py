"""Every kind of fault, found by listing the folder. Quirks shape a pipeline in this order."""

from importlib import import_module
from pkgutil import iter_modules

from bugyard_sql.authoring.pipelines import faults
from bugyard_sql.authoring.pipelines.kinds import Quirk, RuleKind

_MODULES = sorted(module.name for module in iter_modules(faults.__path__))
_KINDS = [import_module(f"{faults.__name__}.{name}").FAULT for name in _MODULES]
QUIRKS = sorted((k for k in _KINDS if isinstance(k, Quirk)), key=lambda quirk: quirk.is_outermost)
RULE_KINDS = sorted((k for k in _KINDS if isinstance(k, RuleKind)), key=lambda kind: kind.stage)


def rule_kinds(level: int) -> list[RuleKind]:
    return [kind for kind in RULE_KINDS if kind.level <= level]
