"""The base of every validated value, and errors that name the key at fault."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Self, TypedDict, Unpack

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from tetris_ecs.rules.errors import TetrisError, error_at, quote, with_suggestion
from tetris_ecs.rules.table_faults import place_words, problem_words
from tetris_ecs.rules.translatable import authored, tr


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(tr("{value} is not a number. Give a number.", value=str(value).lower()))
    return value


def fold_word(value: Any) -> Any:
    """A keyword as people type it, in the one spelling that the code uses."""
    if isinstance(value, str):
        return value.strip().lower().replace("-", "_").replace(" ", "_")
    return value


def _as_text(value: Any) -> Any:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return value.strip() if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _as_authored(given: Any, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> str:
    text = validate(given)  # It is plain text, even if a `Translatable` was given.
    return authored(given if given == text else text, info.context or "")


Int = Annotated[int, BeforeValidator(_not_a_switch)]
Real = Annotated[float, BeforeValidator(_not_a_switch)]
Count = Annotated[Int, Field(ge=0, le=1_000_000_000)]
Ticks = Annotated[Int, Field(ge=0, le=100_000)]
Name = Annotated[str, Field(min_length=1, max_length=60), BeforeValidator(_as_text)]
Prose = Annotated[str, Field(max_length=1000), BeforeValidator(_as_text)]
# A name and prose that players read, and that a catalog may translate.
ShownName = Annotated[Name, WrapValidator(_as_authored)]
ShownProse = Annotated[Prose, WrapValidator(_as_authored)]
Word = BeforeValidator(fold_word)  # Marks a keyword, which may be typed in any case.
OneOrMore = BeforeValidator(_as_list)  # Marks a list, for which a single value may be typed.


def explained(default: Any, words: str, **more: Any) -> Any:
    """A field, with the help that the manual and the forms give for it. `...` is no default."""
    return Field(default, description=words, **more)


class FormHints(TypedDict, total=False):
    """How a form shows a key, beyond what its type says. No hint changes what a file may hold."""

    label: str  # Without it, the key's name in words.
    description: str  # The help that is shown while its row has the focus.
    options: Mapping[Any, str | Callable[[], str]]  # Makes a choice: the words for each value.
    steps: Sequence[float]  # Makes a slider: the values at which it stops.
    words: Callable[[float], str]  # Writes a slider's value, with its unit.
    read: Callable[[str], float]  # Lets a slider's value be typed too, and reads what is typed.
    empty: str  # What is shown in place of no text.
    none: str  # The word that a file has for None.
    format: str  # "color" or "drawing", for text that is one.


def form_hint(**hints: Unpack[FormHints]) -> Any:
    """A marker for `Annotated`, which adds these hints to the schema that forms are made from."""
    return GetPydanticSchema(
        get_pydantic_json_schema=lambda schema, handler: {**handler(schema), **hints}
    )


AS_DRAWING = form_hint(format="drawing")  # Marks rows of text that are a picture.


def omitted_if_default(default: Any, words: str | None = None) -> Any:
    """A field that is left out of files while it has its default, so older releases read them."""
    return Field(
        default_factory=lambda: copy.copy(default),
        exclude_if=lambda value: value == default,
        description=words,
    )


def _stop_at_first_error(schema: Any) -> None:
    """Make each list and dict in a schema stop validating at its first error.

    Only the first is shown, and a million wrong items would make a gigabyte of errors.
    """
    if schema["type"] in ("list", "tuple", "dict"):
        schema["fail_fast"] = True
    parts = list(schema["fields"].values()) if schema["type"] == "model-fields" else []
    for key in ("schema", "items_schema", "values_schema"):
        inner = schema.get(key, [])
        parts += inner if isinstance(inner, list) else [inner]
    for part in parts:
        _stop_at_first_error(part)


class Table(BaseModel):
    """A frozen group of values, checked once when it is made."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        schema = handler(source)
        _stop_at_first_error(handler.resolve_ref_schema(schema))
        return schema

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, dict):
            known = cls.__pydantic_fields__
            for key in data:
                if key not in known:
                    problem = tr("unknown key {key}.", key=quote(key))
                    raise ValueError(with_suggestion(problem, key, known))
        return data

    @model_validator(mode="wrap")
    @classmethod
    def _keep_defaults_whole(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Undo the change of a default such as 60 to 60.0, which writing it to a file makes.

        Otherwise a mod would count with an `int` in a game, and with a `float` in its replay.
        """
        if (table := validate(data)) is data:
            return table
        values, fields = vars(table), cls.__pydantic_fields__
        for name in [name for name, value in values.items() if isinstance(value, float)]:
            if values[name] == (default := fields[name].get_default(call_default_factory=True)):
                values[name] = default
        return table

    @classmethod
    def read(cls, data: Any, source: str = "") -> Self:
        """Validate plain data, or raise a `TetrisError` that names the source and the key."""
        try:
            return cls.model_validate(data, context=str(source))
        except TetrisError as error:  # From a value that checks itself, as `Handling` does.
            raise error_at(source, error) from None
        except ValidationError as error:
            first = error.errors(include_url=False)[0]
            raise error_at(source, place_words(data, first["loc"]), problem_words(first)) from None
