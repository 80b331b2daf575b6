"""A mypy plugin that treats `@mod.component`, `@mod.state` and `@mod.message` as dataclasses.

Each of them is marked with `dataclass_transform`, but mypy does not follow a decorator that is an
object's method. The plugin resolves the decorator for it. Switch it on with `plugins =
["tetris_ecs.mypy_plugin"]`.
"""

from collections.abc import Callable

from mypy.nodes import AssignmentStmt, CallExpr, Expression, MemberExpr, NameExpr, RefExpr
from mypy.plugin import ClassDefContext, Plugin

_MOD = "tetris_ecs.engine.modding.mod.Mod"
_DECLARATIONS = ("component", "state", "message")


class ModPlugin(Plugin):
    """The hook that resolves a class's `@mod` decorators before mypy analyses the class."""

    def get_customize_class_mro_hook(self, fullname: str) -> Callable[[ClassDefContext], None]:
        return _resolve_declarations


def _resolve_declarations(context: ClassDefContext) -> None:
    for decorator in context.cls.decorators:
        match decorator.callee if isinstance(decorator, CallExpr) else decorator:
            case MemberExpr(expr=owner, name=name) as member if name in _DECLARATIONS and _is_a_mod(
                owner, context
            ):
                fullname = f"{_MOD}.{name}"
                if method := context.api.lookup_fully_qualified_or_none(fullname):
                    member.fullname, member.node = fullname, method.node


def _is_a_mod(owner: Expression, context: ClassDefContext) -> bool:
    """Whether an expression is called `mod`, or is a name that its module gives to a `Mod(...)`.

    This goes by the text, since mypy has not yet worked out any variable's type.
    """
    if isinstance(owner, NameExpr | MemberExpr) and owner.name == "mod":
        return True
    if not isinstance(owner, NameExpr):
        return False
    symbol = context.api.lookup_qualified(owner.name, owner, suppress_errors=True)
    module, _, name = ((symbol and symbol.fullname) or "").rpartition(".")
    for statement in getattr(context.api.modules.get(module), "defs", ()):
        match statement:
            case AssignmentStmt(
                lvalues=[NameExpr() as target], rvalue=CallExpr(callee=RefExpr() as made)
            ) if target.name == name and made.fullname == _MOD:
                return True
    return False


def plugin(version: str) -> type[Plugin]:
    """The entry point that mypy calls to get the plugin's class."""
    return ModPlugin
