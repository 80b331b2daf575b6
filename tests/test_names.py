import re
from collections import Counter

from tests.support import ROOT


def test_no_two_classes_of_the_package_share_a_name():
    texts = (path.read_text("utf-8") for path in (ROOT / "tetris_ecs").rglob("*.py"))
    names = Counter(name for text in texts for name in re.findall(r"^class (\w+)", text, re.M))
    assert names["Board"] == 1
    assert [name for name, count in names.items() if count > 1] == []
