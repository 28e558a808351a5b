"""The player's options, and the look of the table."""

from functools import partial

from spidercore import Message
from spidercore_table.dialogs.general import Dialog
from spidercore_table.forms import Form, Part, Row, way_out
from spidercore_table.settings import OPTIONS
from spidercore_table.state import State

# A frontend that offers all of these shows them as previews.
_LOOKS = {"table", "back", "four_colours", "large_print"}
_FACES = {
    "classic": Message("Classic"),
    "classic four": Message("Classic, four colours"),
    "large": Message("Large print"),
    "large four": Message("Large, four colours"),
}


def options(state: State) -> Dialog:
    settings, previews = state.sitting.settings, set(state.options) >= _LOOKS

    def row(key: str) -> Row:
        label, values = OPTIONS[key]
        return Row(
            label,
            values[settings[key]],
            turn=lambda step: state.do("set", option=key, value=settings.after(key, step)),
            mark={True: "on", False: "off"}.get(settings[key], ""),
        )

    listed = [key for key in state.options if not (previews and key in _LOOKS)]
    more = [Row(Message("Cards and table"), choose=lambda: state.open(appearance(state)))] if previews else []
    return lambda: Form(
        "options", Message("Options"), [Part("menu", list(map(row, listed)))], [*more, way_out(default=True)]
    )


def appearance(state: State) -> Dialog:
    settings = state.sitting.settings

    def set_face(name: str) -> None:
        state.do("set", option="large_print", value="large" in name)
        state.do("set", option="four_colours", value="four" in name)

    def swatches(key: str) -> Part:
        rows = [
            Row(
                label,
                select=partial(state.do, "set", option=key, value=value),
                selected=value == settings[key],
                mark=f"{key} {value}",
            )
            for value, label in OPTIONS[key].values.items()
        ]
        return Part("swatches", rows)

    def form() -> Form:
        face = ("large" if settings["large_print"] else "classic") + (
            " four" if settings["four_colours"] else ""
        )
        faces = [
            Row(label, select=partial(set_face, name), selected=name == face, mark=f"face {name}")
            for name, label in _FACES.items()
        ]
        parts = [Part("swatches", faces), swatches("back"), swatches("table")]
        return Form("appearance", Message("Cards and table"), parts, [way_out(default=True)])

    return form
