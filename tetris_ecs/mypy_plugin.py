"""A mypy plugin that treats `@mod.component`, `@mod.state` and `@mod.message` as dataclasses.

Each of them is marked with `dataclass_transform`, but mypy does not follow a decorator that is an
object's method. The plugin resolves the decorator for it. Switch it on with `plugins =
["tetris_ecs.mypy_plugin"]`.
"""

from collections.abc import Callable

from mypy.nodes import CallExpr, MemberExpr, NameExpr
from mypy.plugin import ClassDefContext, Plugin

_DECLARATIONS = ("component", "state", "message")


class ModPlugin(Plugin):
    """The hook that resolves a class's `@mod` decorators before mypy analyses the class."""

    def get_customize_class_mro_hook(self, fullname: str) -> Callable[[ClassDefContext], None]:
        return _resolve_declarations


def _resolve_declarations(context: ClassDefContext) -> None:
    for decorator in context.cls.decorators:
        match decorator.callee if isinstance(decorator, CallExpr) else decorator:
            case MemberExpr(expr=NameExpr(name="mod")) as member if member.name in _DECLARATIONS:
                fullname = f"tetris_ecs.engine.modding.mod.Mod.{member.name}"
                if method := context.api.lookup_fully_qualified_or_none(fullname):
                    member.fullname, member.node = fullname, method.node


def plugin(version: str) -> type[Plugin]:
    """The entry point that mypy calls to get the plugin's class."""
    return ModPlugin
