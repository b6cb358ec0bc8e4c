"""Ready-analysed text with a token on each line, as TreeTagger and Sketch Engine write it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bilex.formats.corpus.content import Content, CorpusFormat
from bilex.formats.files import InputFile
from bilex.text.tagged import tagged_tokens
from bilex.text.tokens import AnalysedSentence, Token

_STRUCTURE = re.compile(r"<(/?[A-Za-z][\w-]*+)[^\t]*>")
_BOUNDARIES = {"s", "p", "doc", "text", "head", "file"}
_NO_LEMMA = {"", "-", "_", "<unknown>", "@card@", "@ord@"}
_SENTENCE_ENDS = {".", "!", "?", "…", "。", "！", "？"}
_CLOSING = {*_SENTENCE_ENDS, ",", ";", ":", ")", "]", "”", "»"}
_LONGEST_SENTENCE = 300


def read(file: InputFile, languages: Sequence[str]) -> Content:
    return Content(file.name, [""], zip(_sentences(file)))


def _fields(line: str) -> list[str]:
    return [field.strip() for field in line.split("\t") if field.strip()]


def _token_rows(lines: list[str]) -> list[list[str]]:
    return [
        _fields(line) for line in lines if line.strip() and not _STRUCTURE.fullmatch(line.strip())
    ]


def _lemma_and_tag_columns(rows: list[list[str]]) -> tuple[int, int]:
    """Lemmas begin as their words do. Tags are the first other column. 0 means none."""
    words = [row for row in rows if row[0].isalpha()]
    columns = range(1, min(max(map(len, words), default=1), 9))

    def resemblance(column: int) -> int:
        pairs = [(row[0].lower(), row[column].lower()) for row in words if len(row) > column]
        return sum((form[:2] == cell[:2]) + (form == cell) for form, cell in pairs)

    lemma = max(columns, key=resemblance, default=0)
    if lemma and 2 * resemblance(lemma) < len(words):
        lemma = 0
    return lemma, next((column for column in columns if column != lemma), 0)


def _sentences(file: InputFile) -> Iterator[AnalysedSentence]:
    head = list(islice(file.lines("replace"), 2_000))
    columns = _lemma_and_tag_columns(_token_rows(head))
    marks_sentences = "</s>" in map(str.strip, head)
    marks_glue = "<g/>" in map(str.strip, head)
    text, glued, ended = "", False, False
    tokens: list[Token] = []
    for line in map(str.strip, file.lines("replace")):
        if structure := _STRUCTURE.fullmatch(line):
            glued = structure[1] == "g"
            ended = ended or structure[1].lstrip("/") in _BOUNDARIES
        elif not line:
            ended = True
        else:
            form, *others = _fields(line)
            lemma, tag = (others[at - 1] if 0 < at <= len(others) else "" for at in columns)
            glued = glued or (not marks_glue and form in _CLOSING)
            if tokens and ((ended and not glued) or len(tokens) >= _LONGEST_SENTENCE):
                yield AnalysedSentence(text, tuple(tokens))
                text, tokens = "", []
            text += form if glued else f" {form}"
            tokens += tagged_tokens(form, "" if lemma in _NO_LEMMA else lemma.split("|")[0], tag)
            ended = (ended and glued) or (not marks_sentences and form in _SENTENCE_ENDS)
            glued = False
    if tokens:
        yield AnalysedSentence(text, tuple(tokens))


def _recognises(lines: list[str]) -> bool:
    rows = _token_rows(lines)
    tokens = [row for row in rows if len(row) > 2 and " " not in row[0] + row[1] + row[2]]
    return len(tokens) > 0.9 * len(rows) and _lemma_and_tag_columns(tokens)[0] > 0


FORMAT = CorpusFormat((".vert", ".vrt", ".vertical"), read, _recognises)
