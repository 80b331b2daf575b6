"""The menu of a puzzle's words, pieces, goal, rules and mods."""

from tetris_ecs.app.editor.form import DocumentForm
from tetris_ecs.app.editor.model.bindings import PuzzleBinding
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.ui.fields import TextArea
from tetris_ecs.app.ui.inputs import Choice, Slider, TextField, Words
from tetris_ecs.app.ui.setup_ranges import board_sides, start_levels
from tetris_ecs.app.ui.widgets import Heading, Widget
from tetris_ecs.content.files.places import SHAPES
from tetris_ecs.content.references import NO_PACK
from tetris_ecs.rules.queues import is_pattern, queue_lines, queue_words, shape_names
from tetris_ecs.rules.translatable import tr, tr_context

_QUEUE = tr(
    "The pieces in order, as in TSZ. A pattern such as T,*p3 deals one of its queues each time."
)


class PuzzleForm(DocumentForm):
    """The form of the Puzzle tab.

    The rows for the goal, the rules and the mods come from the model. The rest are made here,
    since they show what the puzzle resolves to under its pack and its rules.
    """

    def __init__(self, document: Document) -> None:
        super().__init__(PuzzleBinding(document))
        self.document = document

    def widgets(self) -> list[Widget]:
        document, root = self.document, self.binding.root
        mode, author = document.recipe.setup.mode, str(document.tables.get("author", ""))
        about = tr("Shown beside the board while it is played.")
        hint = TextArea(tr("Hint"), mode.about, lambda text: document.set(hint=text or None), 1000)
        hint.about = about
        title = TextField(
            tr("Title"), mode.name, lambda text: document.set(name=text or None), most=60
        )
        title.share = 0.74
        return [
            title,
            hint,
            Heading(tr_context("the pieces themselves, and not a count", "Pieces")),
            *self._pieces(),
            Heading(tr("Goal")),
            *self.rows(root.key("goal").keys),
            Heading(tr("Game")),
            *self.rows([root.key("rules")]),
            *self._game(),
            TextField(
                tr("Author"), author, lambda text: document.set(author=text or None), most=60
            ),
            *self.rows([root.key("mods")]),
        ]

    def _pieces(self) -> list[Widget]:
        document, setup = self.document, self.document.recipe.setup
        names = {"": tr_context("the hold", "Empty")} | {
            shape.name: shape.name for shape in setup.pack.shapes
        }
        then = {"": tr("It is over") if setup.queue else tr("No queue"), "random": tr("Random")}
        is_random = str(document.tables.get("then")).lower() == "random"
        words = setup.pattern or queue_words(setup.queue)
        queue = TextField(
            tr("Queue"), words, self._type_queue, _QUEUE, empty=tr("Random"), most=2000
        )
        queue.join_lines = lambda text: ";".join(queue_lines(text).values())
        return [
            queue,
            Choice(
                tr_context("after the queue", "Then"),
                then,
                "random" if is_random else "",
                lambda key: document.set(then=key or None),
                tr("What happens when the queue runs out."),
            ),
            Choice(
                tr("Hold"),
                names,
                setup.held or "",
                lambda name: document.set(hold=name or None),
                tr("The piece that starts in hold. To forbid holding, see the Rules tab."),
            ),
        ]

    def _type_queue(self, text: str) -> None:
        pack = self.document.recipe.setup.pack
        if is_pattern(text, pack):
            self.document.set(queue=text)
        else:
            names = [name for part in text.split(",") for name in shape_names(part.strip(), pack)]
            self.document.set(queue=names or None)

    def _game(self) -> list[Widget]:
        document, setup = self.document, self.document.recipe.setup
        packs: dict[str, Words] = {"": tr("As the rules say")}
        packs |= self.titles(SHAPES, document.tables.get("shapes"))
        packs |= {NO_PACK: tr("Only its own")} if document.shapes else {}
        sides, levels = board_sides(setup), start_levels(setup)
        pack = document.tables.get("shapes", "")
        shapes = Choice(tr("Shapes"), packs, pack, lambda key: document.set(shapes=key or None))
        shapes.about, shapes.share = tr("The pack that its own shapes are added to."), 0.68
        return [
            shapes,
            Slider(
                tr("Width"),
                sides,
                setup.width,
                lambda n: document.set("size", size=[n, setup.height]),
            ),
            Slider(
                tr("Height"),
                sides,
                setup.height,
                lambda n: document.set("size", size=[setup.width, n]),
            ),
            Slider(
                tr("Level"),
                levels,
                setup.start_level,
                lambda n: document.set("level", start_level=n),
                about=tr("It decides how fast pieces fall, and it stays the same."),
            ),
        ]
