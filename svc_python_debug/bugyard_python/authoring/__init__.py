"""Injecting bugs and verifying problems. A program's file takes its declarations from here."""

from bugyard_python.bank.program import Bug, InputMaker, Program, Slow
from bugyard_python.tasks import Category

__all__ = ["Bug", "Category", "InputMaker", "Program", "Slow"]
