"""Write tests/releases/format-N.zip: a small project folder, which later releases must open."""

import json
import shutil
import tempfile
from pathlib import Path

from reviewing import post, review

from bilex import Project
from bilex.project.folder import FORMAT_VERSION
from bilex.resources import shipped

RELEASES = Path(__file__).with_name("releases")
LINES = 60


def contents(project):
    """Return all that a user can see of the project, as plain data."""
    words = project.run().headwords.words[:20]
    return {
        "languages": project.folder.title,
        "corpora": [
            [corpus.name, *(list(corpus.side(code).sentences())[-3:] for code in corpus.languages)]
            for corpus in project.corpora()
        ],
        "runs": [
            [info.label, [[c.target for c in project.run(info.id).candidates(w, 3)] for w in words]]
            for info in project.runs()
        ],
        "evaluation": project.evaluate().summary(),
        "imports": [done.summary for done in project.imports()],
        "history": [[a.made_at, a.reviewer, a.summary, a.undone_by] for a in project.history()],
        "entries": [
            [entry.id, entry.headword, entry.part_of_speech, sense.note]
            + [[t.text, t.gender, t.status, t.reviewer] for t in sense.translations]
            for entry in project.entries()
            for sense in entry.senses
        ],
    }


def build(scratch):
    def head(name):
        lines = shipped(f"data/demo/{name}").read_text("utf-8").splitlines(keepends=True)
        (scratch / name).write_text("".join(lines[:LINES]), "utf-8")
        return scratch / name

    project = Project.init(scratch / "project", "ko", "es", reviewer="first")
    for name in ("ko-en.tsv", "en-es.tsv", "ko.txt", "es.txt"):
        project.add(head(name), Path(name).stem.split("-"))
    project.import_(head("gold.tsv"), "gold")
    (scratch / "seed.tsv").write_text("ko\tes\n물\tagua\n", "utf-8")
    project.import_(scratch / "seed.tsv", "seed")
    (scratch / "entries.tsv").write_text(
        "ko\tes\tpart_of_speech\thomograph\tnote\n배\tpera\tnoun\t1\tfruit\n배\tbarco\tnoun\t2\t\n",
        "utf-8",
    )
    project.import_(scratch / "entries.tsv", "accepted")
    review(project.folder, "은행", ["banco"], ["orilla"])
    review(project.folder, "은행", ["orilla"], by="second")
    post(project.folder, "flag", "눈", note="eye or snow")
    project.undo(project.accept("밤", "día"))
    project.extract("iterative", epochs=1)
    project.extract()
    project.back_up()
    shutil.rmtree(project.folder.path / "cache")
    return project


if __name__ == "__main__":
    name = RELEASES / f"format-{FORMAT_VERSION}"
    with tempfile.TemporaryDirectory() as scratch:
        project = build(Path(scratch))
        with name.with_suffix(".json").open("x", encoding="utf-8") as file:
            json.dump(contents(project), file, ensure_ascii=False)
        shutil.make_archive(str(name), "zip", project.folder.path)
