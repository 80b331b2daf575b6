"""Writes every command's `--help`.

Typer's own changes from one release to the next, and since 0.30 shows Python's types, as in
`--json <bool>`. This is made from what the commands declare, so it is the same on every release.
"""

import inspect
from collections import defaultdict
from enum import Enum
from pathlib import Path
from typing import Any, get_args

import typer
from typer.core import TyperCommand, TyperGroup
from typer.models import ParameterInfo

_PLACEHOLDERS = {int: "N", float: "N", Path: "PATH"}


class _Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [each for each in self.params if each.param_type_name == "argument"]
        return ["[OPTIONS]", *map(_argument_in_usage, arguments)]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)


class _Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)
        rows = [(name, each.help or "") for name, each in self.commands.items() if not each.hidden]
        with formatter.section("Commands"):
            formatter.write_dl([(name, about.partition("\n\n")[0]) for name, about in rows])


def use_plain_help(app: typer.Typer) -> None:
    """Give this help to the app and to every command under it."""
    app.info.cls = _Group
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        assert group.typer_instance is not None
        use_plain_help(group.typer_instance)


def _write_help(command: Any, context: Any, formatter: Any) -> None:
    command.format_usage(context, formatter)
    command.format_help_text(context, formatter)
    annotations = inspect.get_annotations(command.callback) if command.callback else {}
    sections = defaultdict(list)
    for parameter in command.get_params(context):
        if parameter.hidden:
            continue
        annotation = annotations.get(parameter.name)
        if parameter.param_type_name == "argument":
            title, label = "Arguments", _argument_name(parameter)
        else:
            title, label = "Options", _option_label(parameter, annotation)
        title = getattr(parameter, "rich_help_panel", None) or title  # --help itself may have none.
        sections[title].append((label, _about(parameter, annotation)))
    for title in dict.fromkeys(["Arguments", "Options", *sections]):
        if sections[title]:
            with formatter.section(title):
                formatter.write_dl(sections[title])


def _argument_name(argument: Any) -> str:
    return str(argument.metavar or argument.name.upper())


def _argument_in_usage(argument: Any) -> str:
    """An argument as the usage line shows it: "FILE", or "[FILES]..." for any number."""
    name = _argument_name(argument)
    return (name if argument.required else f"[{name}]") + ("" if argument.nargs == 1 else "...")


def _option_label(option: Any, annotation: Any) -> str:
    """An option as the help lists it, such as "--json" or "--page N"."""
    names = ", ".join([*sorted(option.opts, key=len), *option.secondary_opts])
    if option.is_flag:
        return names
    own_name = max(option.opts, key=len).lstrip("-").upper()
    return f"{names} {option.metavar or _placeholder(annotation) or own_name}"


def _placeholder(annotation: Any) -> str:
    """The word for a value of this type, which may be inside `Annotated`, a list or a union."""
    for kind in get_args(annotation) or [annotation]:
        if isinstance(kind, type) and issubclass(kind, Enum):
            return "|".join(str(each.value) for each in kind)
        if isinstance(kind, type) and kind in _PLACEHOLDERS:
            return _PLACEHOLDERS[kind]
        if get_args(kind) and (inner := _placeholder(kind)):
            return inner
    return ""


def _about(parameter: Any, annotation: Any) -> str:
    """A parameter's help, followed by its limits and default, as in "[1 to 9; default: 1]"."""
    # Typer's releases keep the limits in different places, and some lose an argument's help.
    declared = next(
        (each for each in get_args(annotation) if isinstance(each, ParameterInfo)), None
    )
    words, notes = (declared or parameter).help or "", [_limits(declared) if declared else ""]
    if parameter.param_type_name == "option" and parameter.required:
        notes.append("required")
    elif getattr(parameter, "is_flag", False):
        notes.append("on by default" if parameter.default is True else "")
    elif parameter.show_default and isinstance(parameter.default, str | int | float | Path):
        notes.append(f"default: {parameter.default}" if parameter.default != "" else "")
    extra = "; ".join(filter(None, notes))
    return f"{words} [{extra}]".strip() if extra else words


def _limits(declared: ParameterInfo) -> str:
    if declared.min is None:
        return "" if declared.max is None else f"at most {declared.max}"
    if declared.max is None:
        return f"at least {declared.min}"
    return f"{declared.min} to {declared.max}"
