"""Ready-analysed text in CoNLL-U."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from bilex.errors import BadInput
from bilex.formats.corpus.content import Content, CorpusFormat
from bilex.formats.files import InputFile
from bilex.text.tagged import tagged_tokens
from bilex.text.tokens import AnalysedSentence, Token

_WORD_LINE = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?(?:\t[^\t]*){9}")
_TEXT_LINE = re.compile(r"#\s*text\s*=(.*)")


def read(file: InputFile, languages: Sequence[str]) -> Content:
    return Content(file.name, [""], zip(_sentences(file)))


def _sentences(file: InputFile) -> Iterator[AnalysedSentence]:
    text, contraction_end = "", 0
    spelling: list[str] = []
    tokens: list[Token] = []
    unspelt = ""
    for number, line in enumerate(map(str.strip, chain(file.lines("replace"), [""])), 1):
        if not line:
            if tokens:
                yield AnalysedSentence(text or "".join(spelling), tuple(tokens))
                text, contraction_end, spelling, tokens = "", 0, [], []
        elif line.startswith("#"):
            text = comment[1] if (comment := _TEXT_LINE.match(line)) else text
        elif not (word := _WORD_LINE.fullmatch(line)):
            raise BadInput(
                f"Line {number} of {file.name} lacks the ten columns of CoNLL-U: mend that line."
            )
        elif word[2] != ".":
            _, form, lemma, tag, own_tag, *_, remarks = line.split("\t")
            is_inside = int(word[1]) <= contraction_end
            if not is_inside:
                spelling.append(form if "SpaceAfter=No" in remarks else f"{form} ")
            if word[2]:
                contraction_end, unspelt = int(word[3]), form
                continue
            lemma = "" if lemma == "_" else lemma
            found = tagged_tokens(form, lemma, own_tag if tag == "_" else tag, own_tag)
            if is_inside:
                # Of "de" and "el" in "del", only what the sentence spells keeps a form.
                own = form if unspelt.startswith(form) else unspelt
                unspelt = unspelt[len(own) :]
                found = [token._replace(form=own, lemma=token.lemma or form) for token in found]
            tokens += found


FORMAT = CorpusFormat(
    (".conllu",),
    read,
    lambda lines: 2 * sum(map(bool, map(_WORD_LINE.fullmatch, lines))) > len(lines),
)
