"""The kinds of fault. Each file has one, named `FAULT`: a `Quirk` or a `RuleKind`."""
