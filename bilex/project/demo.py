"""The demo: a small model-written Korean-English-Spanish corpus, put through the real pipeline."""

from pathlib import Path

from bilex.progress import Progress, silent
from bilex.project.extraction_job import run_extraction
from bilex.project.folder import Folder
from bilex.resources import shipped

MARKER = "DEMO.txt"
NOTICE = "The demo's sentences and gold are model-written, so its scores say nothing of real text."
CORPORA = {
    "ko-en.tsv": ("ko", "en"),
    "en-es.tsv": ("en", "es"),
    "ko.txt": ("ko",),
    "es.txt": ("es",),
}


def create_demo(path: Path) -> Folder:
    folder = Folder.create(path, "ko", "es", "en")
    (folder.path / MARKER).write_text(f"{NOTICE}\n", encoding="utf-8")
    return folder


def is_demo(project: Path) -> bool:
    return (project / MARKER).exists()


def fill_demo(folder: Folder, progress: Progress = silent) -> str:
    """Load whatever the demo project still lacks, and extract."""
    from bilex.project.corpora import list_corpora
    from bilex.project.dictionaries import import_dictionary, imported_pairs
    from bilex.project.loading import load_corpus

    data = shipped("data/demo")
    loaded = {corpus.name for corpus in list_corpora(folder)}
    for done, (file, languages) in enumerate(CORPORA.items()):
        name = f"Demo {'-'.join(languages)} (model-written)"
        if name not in loaded:
            progress("Loading the corpora", done / len(CORPORA))
            load_corpus(folder, [data / file], languages, name=name)
    if not imported_pairs(folder, "gold"):
        import_dictionary(folder, data / "gold.tsv", "gold")
    return run_extraction(folder, progress)
