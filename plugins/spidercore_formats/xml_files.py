"""XML from a file, read within the limits."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from spidercore import Message, SpiderError, limits

_MOST_ELEMENTS = 100_000
_ENDS_TOO_SOON = {
    expat.errors.codes[name]
    for name in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)
}


def cut_off(program: str) -> SpiderError:
    return SpiderError(
        Message(
            "The {program} file is cut off: it ends too soon. Copy or save it again, whole.", program=program
        )
    )


def parse(text: str, program: str) -> Element:
    """Build the tree with expat itself, which lets us stop at the first entity or excess."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    depth = elements = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        limits.require(Message("levels of nesting"), depth, limits.NESTING)
        limits.require(Message("XML elements"), elements, _MOST_ELEMENTS)
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def doctype(_name: str, _system: object, _public: object, has_declarations: bool) -> None:
        if has_declarations:
            raise SpiderError(
                Message(
                    "The file declares XML entities or defaults, which {program} never writes.",
                    program=program,
                )
            )

    parser.StartElementHandler, parser.EndElementHandler, parser.StartDoctypeDeclHandler = start, end, doctype
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        if error.code in _ENDS_TOO_SOON:
            raise cut_off(program) from error
        raise SpiderError(
            Message(
                "The {program} file is damaged: it is not XML at line {line}.",
                program=program,
                line=error.lineno,
            )
        ) from error
    return builder.close()
