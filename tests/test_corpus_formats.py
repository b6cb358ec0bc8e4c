import importlib
import sys
import textwrap

import pytest
from corpus_samples import ENGLISH, PAIRS, SPANISH, conllu, lines, load, po, stored, tmx, xliff_1

from bilex.errors import MissingInput
from bilex.project.corpora import list_corpora
from bilex.project.folder import Folder
from bilex.text.cleaning import clean_all
from bilex.text.duplicates import Seen
from bilex.text.tokens import WordClass

SENTENCES = [sentence for sentence in SPANISH if sentence.endswith(".")]


def words(folder, language):
    tokens = list_corpora(folder)[-1].side(language).tokens(0)
    return [(t.lemma, t.word_class.label) for t in tokens if t.word_class != WordClass.NO_WORD]


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ('Press <a href="x">the <b>r</b>ed</a> key<br/>now', "Press the red key now"),
        ("<0>Done.</0><1>Next</1>", "Done. Next"),
        ("Hello %s, %(name)s has %1$d of {count} in {{ box }}", "Hello , has of in"),
        ("R&amp;B and it&apos;s &amp;quot;hot&amp;quot;", 'R&B and it\'s "hot"'),
        ("soft\xadware\xa0is \x1b[32mgreen", "software is green"),
        *(
            (text, text)
            for text in ["5% de 20%d", "a < b > c", "AT&T &copy", "영화 <기생충>", "می\u200cرود"]
        ),
    ],
)
def test_markup_and_placeholders_go_and_text_stays(raw, clean):
    assert clean_all([raw]) == [clean]


def test_seen_agrees_with_a_set():
    seen, reference = Seen(), set()
    for start in range(60):
        batch = [str(number * number % 997) for number in range(start * 9, start * 10 + 30)]
        new = [batch[place] for place in seen.add(batch)]
        assert new == [item for item in dict.fromkeys(batch) if item not in reference]
        reference.update(batch)


def test_tmx_codes_are_no_words(folder):
    english = (
        'A <bpt i="1">{\\b </bpt>re<ept i="1">}</ept>d <hi>house</hi><ph>\\tab</ph>stand'
        "<ph>&lt;t1/&gt;</ph>s&#x1F;here<ph>&lt;img alt='<sub>Photo</sub>'&gt;</ph>"
    )
    load(folder, {"a.tmx": tmx([("빨간 집", english)], quote=str)})
    assert stored(folder, "en") == ["A red house stands here"]


def test_a_language_may_first_appear_late_in_a_memory(folder):
    early = tmx([(f"Haus {n}", f"house {n}") for n in range(2_100)], ("de", "en"))
    text = early.removesuffix("</body></tmx>\n") + tmx(PAIRS).partition("<body>")[2]
    assert load(folder, {"a.tmx": text}).skipped == {"untranslated": 2_100}
    assert stored(folder) == PAIRS


def test_xliff_keeps_only_finished_translations_sentence_by_sentence(folder):
    units = """
    <trans-unit><source>Cat</source><target state="new">개</target></trans-unit>
    <trans-unit><source>Cow</source><alt-trans><target>말</target></alt-trans></trans-unit>
    <trans-unit><source>menu.file.open_all</source><target>열기</target></trans-unit>
    <trans-unit><source>Go. Stop.</source>
      <seg-source><mrk mtype="seg" mid="1">Go.</mrk>
        <mrk mtype="seg" mid="2">Stop.</mrk></seg-source>
      <target><mrk mtype="seg" mid="2">멈춰.</mrk>
        <mrk mtype="seg" mid="1"><g>가</g>.</mrk></target>
    </trans-unit>"""
    assert load(folder, {"a.xlf": xliff_1([], units)}).skipped.total() == 3
    assert stored(folder) == [("가.", "Go."), ("멈춰.", "Stop.")]


def test_po_skips_fuzzy_entries_and_drops_accelerators(folder):
    more = """
        #, fuzzy
        msgid "Cat"
        msgstr "개"

        msgid "One file"
        msgid_plural "Files"
        msgstr[0] "파일"
    """
    load(folder, {"a.po": po([("종료(&X)", "E&xit"), ("", "Help")]) + textwrap.dedent(more)})
    assert stored(folder) == [("종료", "Exit"), ("파일", "One file")]


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": lines(SENTENCES)},
        {"a.txt": " ".join(SENTENCES)},
        {"a.txt": textwrap.fill(" ".join(SENTENCES), 50)},
        {"a.txt": lines(SENTENCES).encode("cp1252")},
        {"a.txt": lines((str(n), sentence) for n, sentence in enumerate(SENTENCES))},
        {"a.tsv": lines((en, es) for en, es in zip(ENGLISH, SPANISH, strict=True) if "." in es)},
        {
            "a.html": "<html><head><title>No</title><style>p {}</style></head>"
            "<nav><p>Menú</p></nav>"
            f"<p>{SENTENCES[0].replace('ñ', '<b>&ntilde;</b>')}<script>no()</script>"
            f"<li>{' '.join(SENTENCES[1:])}"
        },
    ],
)
def test_running_text_gives_its_sentences(folder, files):
    load(folder, files, "es")
    assert stored(folder, "es") == SENTENCES


def test_lines_without_full_stops_are_not_taken_for_wrapped_text(folder):
    bare = [sentence.rstrip(".") for sentence in SENTENCES]
    load(folder, {"a.txt": lines(bare)}, "es")
    assert stored(folder, "es") == bare


def test_conllu_lemmas_and_tags_are_used(folder):
    text = conllu(
        "1 Fue ir VERB _",
        "2-3 al _ _ _",
        "2 a a ADP _",
        "3 el el DET _",
        "3.1 va ir VERB _",
        "4 bancos _ NOUN _",
    )
    load(folder, {"a.conllu": text}, "es")
    assert stored(folder, "es") == ["Fue al bancos"]
    assert words(folder, "es") == [
        ("ir", "verb"),
        ("a", "function word"),
        ("el", "function word"),
        ("banco", "noun"),
    ]
    assert list_corpora(folder)[0].side("es").spans(0, "banco") == [(7, 13)]


def test_korean_morphemes_become_citation_forms(folder):
    text = conllu(
        "1 학생들이 학생+들+이 NOUN NNG+XSN+JKS",
        "2 어려운 어렵+ㄴ ADJ paa+etm",
        "3 공부했고 공부+하+았+고 VERB NNG+XSV+EP+EC",
        "4 먹었다 _ VERB VV",
    )
    load(folder, {"a.conllu": text}, "ko")
    assert words(folder, "ko") == [
        ("학생", "noun"),
        ("어렵다", "adjective"),
        ("공부하다", "verb"),
        ("먹다", "verb"),
    ]
    assert list_corpora(folder)[0].side("ko").spans(0, "먹다") == [(14, 17)]


@pytest.mark.parametrize(("name", "order"), [("a.txt", (0, 1, 2)), ("a.vert", (0, 2, 1))])
def test_vertical_columns_are_found_in_either_order(folder, name, order):
    rows = ["Dogs NNS dog", "saw VBD see", "houses NNS <unknown>", ". SENT .", "Run VB run"]
    text = lines(["<p>", *([row.split()[at] for at in order] for row in rows), "</p>"])
    load(folder, {name: text}, "en")
    assert stored(folder, "en") == ["Dogs saw houses.", "Run"]
    assert words(folder, "en") == [("dog", "noun"), ("see", "verb"), ("house", "noun")]


@pytest.mark.parametrize(
    ("language", "package", "text", "expected"),
    [
        ("ja", "sudachipy", "寿司を食べました。雨だ。", [("寿司", "noun"), ("食べる", "verb")]),
        (
            "zh",
            "rjieba",
            "学生吃了苹果。下雨了。",
            [("学生", "noun"), ("吃", "verb"), ("苹果", "noun")],
        ),
    ],
)
def test_japanese_and_chinese(tmp_path, language, package, text, expected):
    pytest.importorskip(package)
    folder = Folder.create(tmp_path / "project", language, "es")
    assert load(folder, {"a.txt": text}, language).kept == 2
    assert words(folder, language) == expected


@pytest.mark.parametrize(
    ("module", "package", "extra"), [("japanese", "sudachipy", "ja"), ("chinese", "rjieba", "zh")]
)
def test_a_missing_extra_is_named(monkeypatch, module, package, extra):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"bilex.text.{module}", raising=False)
    with pytest.raises(MissingInput, match=rf"bilex\[{extra}\]"):
        importlib.import_module(f"bilex.text.{module}")
