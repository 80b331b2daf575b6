"""Finds each attribute that a mod's source reads, and the class that it is read from.

It follows annotations, as a type checker would. mypy knows more, but needs many seconds to start.
Where the class cannot be worked out it is `Any`, so a check that is built on this fails, and an
annotation in the mod mends that.
"""

import ast
import builtins
import inspect
from collections import defaultdict
from contextlib import contextmanager
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import tetris_ecs
from tetris_ecs import Board, Entity, Game, Query

NAMES = vars(builtins) | {name: getattr(tetris_ecs, name) for name in tetris_ecs.__all__}
LITERALS = {ast.List: list, ast.Dict: dict, ast.DictComp: dict}
LITERALS |= {ast.Set: set, ast.SetComp: set, ast.JoinedStr: str}


class Declared:
    """The base of a stand-in for a class that the source itself declares."""


def plain(kind):
    """A type without its `Annotated` wrapper, and without `| None`."""
    if get_origin(kind) is Annotated:
        return plain(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        kinds = [each for each in get_args(kind) if each is not NoneType]
        return plain(kinds[0]) if len(kinds) == 1 else Any
    return kind


def class_of(kind):
    """The class that has a type's members: `list` for `list[int]`, and `Move` for `type[Move]`."""
    return get_args(kind)[0] if get_origin(kind) is type else get_origin(kind) or kind


def member_type(owner, name):
    """The type of a field or a property, or the type that a method returns."""
    if owner is Board and name in ("rules", "setup"):  # `__init__` sets these, with no annotation.
        return type(getattr(Game().board, name))
    found = inspect.getattr_static(owner, name, None)
    if isinstance(found, property | cached_property):
        found = found.fget if isinstance(found, property) else found.func
    if inspect.isfunction(found):
        return plain(get_type_hints(found, localns={"Board": Board}).get("return", Any))
    return plain(get_type_hints(owner).get(name, Any))


def item_type(kind, index=0):
    """The type of an item of a sequence, or of what a loop over a query gives."""
    arguments = [each for each in get_args(kind) if each is not ...]
    if get_origin(kind) is Query:
        return tuple[Entity, tuple[*arguments]]
    return plain(arguments[min(index, len(arguments) - 1)]) if arguments else Any


class Reader(ast.NodeVisitor):
    """Goes through a source in order, and notes the type of each variable on the way."""

    def __init__(self):
        self.names = defaultdict(lambda: Any, NAMES)  # What an annotation may name.
        self.variables = {"board": Board}
        self.reads = []

    @contextmanager
    def scope(self, loops=()):
        """Forget, at the end, the variables that are set inside, such as a comprehension's."""
        outer = dict(self.variables)
        for loop in loops:
            self.bind(loop.target, item_type(self.type_of(loop.iter)))
        yield
        self.variables = outer

    def annotated(self, node):
        return Any if node is None else plain(eval(ast.unparse(node), {}, self.names))

    def type_of(self, node):
        match node:
            case ast.Name(name) if name in self.variables:
                return self.variables[name]
            case ast.Name(name) if self.names[name] is not Any:
                value = self.names[name]
                return type[value] if inspect.isclass(value) else type(value)
            case ast.Attribute(owner, name):
                return member_type(class_of(self.type_of(owner)), name)
            case ast.Call(ast.Attribute(owner, "get"), [_, kind]) if self.type_of(owner) is Board:
                return class_of(self.type_of(kind))
            case ast.Call(ast.Attribute(owner, "query"), kinds) if self.type_of(owner) is Board:
                return Query[*(class_of(self.type_of(kind)) for kind in kinds)]
            case ast.Call(called):  # A method stands for the type that it returns.
                kind = self.type_of(called)
                return class_of(kind) if get_origin(kind) is type else kind
            case ast.Subscript(owner, key):
                kind = self.type_of(owner)
                if kind is Board:
                    return class_of(self.type_of(key))
                if get_origin(kind) is type or isinstance(key, ast.Slice):
                    return kind
                if get_origin(kind) is dict:
                    return item_type(kind, 1)
                return item_type(kind, key.value if isinstance(key, ast.Constant) else 0)
            case ast.ListComp(item, loops):
                with self.scope(loops):
                    return list[self.type_of(item)]
            case ast.Tuple(items):
                return tuple[*map(self.type_of, items)]
            case ast.BinOp(left) | ast.NamedExpr(_, left):
                return self.type_of(left)
            case ast.Constant(value):
                return type(value)
        return LITERALS.get(type(node), Any)

    def bind(self, target, kind):
        if isinstance(target, ast.Name):
            self.variables[target.id] = kind
        elif isinstance(target, ast.Tuple | ast.List):
            for index, each in enumerate(target.elts):
                self.bind(each, item_type(kind, index))

    def visit_Attribute(self, node):
        self.generic_visit(node)
        self.reads.append((class_of(self.type_of(node.value)), node.attr))

    def visit_ClassDef(self, node):
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        annotations = {each.target.id: self.annotated(each.annotation) for each in fields}
        self.names[node.name] = type(node.name, (Declared,), {"__annotations__": annotations})
        with self.scope():
            self.generic_visit(node)

    def visit_FunctionDef(self, node):
        with self.scope():
            self.generic_visit(node)

    visit_Lambda = visit_FunctionDef

    def visit_arg(self, node):
        is_bare_board = node.arg == "board" and node.annotation is None
        self.variables[node.arg] = Board if is_bare_board else self.annotated(node.annotation)

    def visit_Assign(self, node):
        self.generic_visit(node)
        for target in node.targets:
            self.bind(target, self.type_of(node.value))

    def visit_NamedExpr(self, node):
        self.generic_visit(node)
        self.bind(node.target, self.type_of(node.value))

    def visit_AnnAssign(self, node):
        self.generic_visit(node)
        self.bind(node.target, self.annotated(node.annotation))

    def visit_For(self, node):
        self.bind(node.target, item_type(self.type_of(node.iter)))
        self.generic_visit(node)

    def visit_ListComp(self, node):
        with self.scope(node.generators):
            self.generic_visit(node)

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp


def attribute_reads(source):
    """Each `(class, name)` that the source reads or writes."""
    reader = Reader()
    reader.visit(ast.parse(source))
    return reader.reads


def class_of_expression(text):
    """The class of an expression such as `board.setup.mode`, or the class that a name names."""
    return class_of(Reader().type_of(ast.parse(text, mode="eval").body))
