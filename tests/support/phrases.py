"""Every text that the source asks to have translated."""

import ast
from pathlib import Path

import tracker


def source_phrases():
    """Each English text, with its plural or None. The syntax tree is used because it sees inside f-strings."""
    phrases = {}
    for path in sorted(Path(tracker.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
                if name in ("tr", "phrase", "trn"):
                    phrases[node.args[0].value] = node.args[1].value if name == "trn" else None
    return phrases
