"""The words that the menus show for a mod, where its author has written only a name."""


def title_from(name: str) -> str:
    """A mod's name in words, such as "Color match"."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def label_from(name: str) -> str:
    """A setting's or an action's name in words, such as "Start level"."""
    return name.replace("_", " ").capitalize()


def about_in(docstring: str | None) -> str:
    """A mod's description for the menus: the first paragraph of its docstring, on one line."""
    return " ".join((docstring or "").strip().split("\n\n")[0].split())
