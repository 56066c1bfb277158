"""A prediction: the learner commits to a choice, and then gets the reply to that choice."""

from dataclasses import dataclass
from html import escape

import ipywidgets as widgets

from gengap.ui import output


@dataclass(frozen=True)
class Prediction:
    """`replies` maps each choice, as plain text, to its reply in HTML."""

    question: str
    replies: dict[str, str]

    def build(self) -> widgets.Widget:
        buttons = [widgets.Button(description=choice) for choice in self.replies]
        reply = widgets.HTML("<p><i>Decide on your reason, then choose.</i></p>")

        def chosen(button: widgets.Button) -> None:
            for other in buttons:
                other.remove_class("gengap-chosen")
            button.add_class("gengap-chosen")
            reply.value = f'<p role="alert">{self.replies[button.description]}</p>'

        for button in buttons:
            button.on_click(chosen)
        return widgets.VBox([widgets.HTML(self._ask()), *buttons, reply]).add_class(
            "gengap-question"
        )

    def show(self) -> None:
        """Display buttons, or for a reader without a kernel, a folded reply under each choice."""
        folded = "".join(
            f"<details><summary>{escape(choice)}</summary><p>{reply}</p></details>"
            for choice, reply in self.replies.items()
        )
        note = f"{self._ask()}{folded}<p><i>Decide on your reason, then open your choice.</i></p>"
        output.show(self.question, self.build(), note)

    def _ask(self) -> str:
        return f"<p><b>Predict.</b> {escape(self.question)}</p>"
