"""Small automatic changes to a function's source, each a bug that a check should catch."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
}
COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
}
LOOKALIKES = {
    "mean": ["sum", "median"],
    "sum": ["mean"],
    "maximum": ["minimum"],
    "minimum": ["maximum"],
    "max": ["min"],
    "min": ["max"],
    "argmin": ["argmax"],
    "zeros": ["ones"],
    "all": ["any"],
    "std": ["var"],
    "normal": ["uniform"],
    "sign": ["tanh"],
}


def _changed(node, **fields):
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def _replacements(node, variables):
    match node:
        case ast.BinOp() | ast.AugAssign():
            yield from (_changed(node, op=op()) for op in OPERATORS.get(type(node.op), []))
            if isinstance(node, ast.BinOp):
                yield from (node.left, node.right, _changed(node, left=node.right, right=node.left))
        case ast.Compare(ops=[op]):
            yield from (_changed(node, ops=[new()]) for new in COMPARISONS.get(type(op), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int() | float()):
            yield from (ast.Constant(node.value + 1), ast.Constant(node.value - 1))
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Attribute():
            yield from (_changed(node, attr=other) for other in LOOKALIKES.get(node.attr, []))
        case ast.Call(args=[only], keywords=[]):
            yield only
        case ast.Name(ctx=ast.Load()) if node.id in variables:
            yield from (ast.Name(other, ast.Load()) for other in variables if other != node.id)
        case ast.Break():
            yield ast.Pass()


def mutants(source):
    """Yields (the changed line, the whole changed source)."""
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    arguments = [argument.arg for argument in tree.body[0].args.args]
    seen = set()
    for parent in list(ast.walk(tree)):
        for field, child in ast.iter_fields(parent):
            holder = child if isinstance(child, list) else vars(parent)
            for key in range(len(child)) if isinstance(child, list) else [field]:
                node = holder[key]
                for holder[key] in list(_replacements(node, arguments)):
                    text = ast.unparse(tree)
                    lines = [line.strip() for line in text.splitlines() if line not in original]
                    if lines and text not in seen:
                        seen.add(text)
                        yield lines[0], text
                holder[key] = node
