"""Drawing mutants with mutmut's operators.

mutmut's own walk leaves out properties, cached functions and constants, which hold many of the rules.
"""

import difflib
import random
import tomllib
from pathlib import Path
from typing import NamedTuple

import libcst as cst
import libcst.matchers as m
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

PACKAGES = ("tracker/rules", "tracker/characters", "tracker/encounter")
EQUIVALENTS = Path(__file__).with_name("equivalents.toml")

_TYPE_ALIAS = m.Assign(targets=[m.AssignTarget(m.Name(m.MatchRegex(r"_?[A-Z]\w*[a-z]\w*")))])
_DOCSTRING = m.Expr(m.SimpleString())
_NOT_BEHAVIOUR = m.Annotation() | _TYPE_ALIAS | m.If(m.Name("TYPE_CHECKING")) | _DOCSTRING | m.ImportFrom()


class Change(NamedTuple):
    """What a mutant does, without a line number."""

    path: str
    function: str
    before: str
    after: str


class Mutant(NamedTuple):
    path: str
    function: str
    lines: range
    """Of the statement that it changes."""
    module: cst.Module
    node: cst.CSTNode
    replacement: cst.CSTNode

    def code(self):
        return self.module.deep_replace(self.node, self.replacement).code

    def diff(self):
        versions = self.module.code.splitlines(), self.code().splitlines()
        return list(difflib.unified_diff(*versions, self.path, self.path, n=1, lineterm=""))

    def change(self):
        lines = self.diff()[2:]
        before, after = (" ".join(line[1:].strip() for line in lines if line.startswith(sign)) for sign in "-+")
        return Change(self.path, self.function, before, after)


def _walk(node, names, statement):
    """Each node that can change behaviour, with the definitions and the statement that hold it."""
    if m.matches(node, _NOT_BEHAVIOUR):
        return
    if isinstance(node, cst.FunctionDef | cst.ClassDef):
        names = (*names, node.name.value)
    if isinstance(node, cst.BaseStatement):
        statement = node
    yield node, ".".join(names), statement
    for child in [node.body] if isinstance(node, cst.ClassDef) else node.children:
        if not isinstance(child, cst.Decorator):
            yield from _walk(child, names, statement)


def mutants_of(path, code):
    wrapper = MetadataWrapper(cst.parse_module(code))
    positions = wrapper.resolve(PositionProvider)
    for node, function, statement in _walk(wrapper.module, (), wrapper.module):
        lines = range(positions[statement].start.line, positions[statement].end.line + 1)
        for kind, _, operator in mutation_operators:
            if isinstance(node, kind):
                yield from (Mutant(path, function, lines, wrapper.module, node, each) for each in operator(node))


def draw(root, seed, count):
    """The sample, and how many mutants it was drawn from."""
    files = sorted(file for package in PACKAGES for file in (root / package).rglob("*.py"))
    every = [each for file in files for each in mutants_of(file.relative_to(root).as_posix(), file.read_text("utf-8"))]
    return random.Random(seed).sample(every, min(count, len(every))), len(every)


def known_equivalents():
    """The reason for each."""
    listed = tomllib.loads(EQUIVALENTS.read_text("utf-8")).get("mutant", [])
    return {Change(*(each[field] for field in Change._fields)): each["reason"] for each in listed}
