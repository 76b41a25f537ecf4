"""The middle of the window while there is no fight: what the GM can do next."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.encounter.state.sides import last_side_standing
from tracker.text.encounters import ending_text
from tracker.widgets.parts.actions import Actions
from tracker.widgets.parts.buttons import ActionButton
from tracker.widgets.parts.context import Context
from tracker.widgets.parts.labels import Line
from tracker.widgets.parts.layouts import column, row


class ScenePanel(QWidget):
    def __init__(self, context: Context, actions: Actions) -> None:
        super().__init__()
        self._context, lang, theme = context, context.lang, context.theme
        self.title = Line(theme, size=20, bold=True, centred=True)
        labels = {
            "party_test": actions.label("party_test"),
            "test": lang.tr("Test"),
            "first_aid": actions.label("first_aid"),
            "rest": lang.tr("Rest"),
            "add": lang.tr("Add foes"),
            "attack": actions.label("attack"),
            "end": actions.label("end"),
            "next_encounter": actions.label("next_encounter"),
        }
        self.buttons = {name: ActionButton(actions, name, text) for name, text in labels.items()}
        for button in self.buttons.values():
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.setFixedHeight(theme.px(42))
        *others, end, go_on = self.buttons.values()
        rows = [row((left, 1), (right, 1), spacing=8) for left, right in zip(others[::2], others[1::2], strict=True)]
        self.setLayout(column(None, self.title, *rows, row((end, 2), (go_on, 3), spacing=8), None, spacing=8, margin=4))

    def refresh(self) -> None:
        lang, fight = self._context.lang, self._context.session.fight
        standing = [each for each in fight.combatants.values() if each.standing and not each.hidden]
        anyone, decided = bool(standing), fight.fought and last_side_standing(fight) is not None
        if fight.outcome is not None:
            title, main = ending_text(lang, fight.outcome), "next_encounter"
        elif decided:
            title, main = lang.tr("The fight is over"), "end"
        elif anyone:
            title, main = lang.tr("A scene: no foe in sight"), "party_test"
        else:
            title, main = lang.tr("Nobody is here yet"), "add"
        self.title.say(title)
        self.buttons["add"].setText(lang.tr("Add foes") if fight.combatants else lang.tr("Add combatants"))
        for name, button in self.buttons.items():
            button.set_primary(name == main)
        for name in ("party_test", "test", "first_aid"):
            self.buttons[name].setEnabled(anyone)
        self.buttons["attack"].setEnabled(len(standing) > 1)
