"""What is read of a mod without running it."""

from tetris_ecs.content.mod_summaries import installed_summary


def test_a_mod_is_parsed_again_only_when_its_text_changes(write):
    write("home/mods/tall/__init__.py", 'mod = Mod(title="Tall")')
    write("home/mods/tall/bots.py", "mod.bot(One)")
    assert installed_summary("tall") is installed_summary("tall")
    assert installed_summary("tall").bots == ("one",)
    write("home/mods/tall/bots.py", "mod.bot(Two)")
    assert installed_summary("tall").bots == ("two",)


def test_a_title_keeps_its_context_and_its_file(write):
    path = write("home/mods/ring.py", 'mod = Mod(title=tr_context("a sound", "Ring"))')
    title = installed_summary("ring").title
    assert (title, title.context, title.source) == ("Ring", "a sound", str(path))
