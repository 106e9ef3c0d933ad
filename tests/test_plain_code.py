"""The habits that keep the source plain, where ruff has no rule for them."""

import ast
from collections import Counter
from pathlib import Path

import fortyfives_rules as ff

PACKAGE = Path(ff.__file__).parent
NODES = [
    (path.relative_to(PACKAGE), node)
    for path in PACKAGE.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]


def is_a_condition(node):
    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()) | ast.Call(func=ast.Name("bool" | "any")):
            return True
        case ast.Name(name) | ast.Attribute(attr=name):
            return name.lstrip("_").startswith(("is_", "has_", "may_"))
    return False


def test_no_class_name_is_used_three_times():
    names = Counter(node.name for _, node in NODES if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 2] == []


def test_nothing_is_multiplied_by_a_condition():
    products = [
        f"{path}:{node.lineno}"
        for path, node in NODES
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        # The expert's kernel avoids branches on purpose.
        if is_a_condition(node.right) and "kernel" not in path.parts
    ]
    assert products == []
