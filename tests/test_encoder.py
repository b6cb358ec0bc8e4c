"""The optional multilingual encoder, with a tiny model that is made here."""

import sys

import numpy as np
import pytest
from planted import WORDS, spellings
from test_extraction import PAIRS, PIVOT, SOURCE, TARGET, add_comparable, recovered, write_pairs

from bilex import Project
from bilex.errors import BadInput, MissingInput
from bilex.project.evidence import encoder


@pytest.fixture
def model(tmp_path):
    """A sentence-transformers folder in which a word and its translation have nearly one vector."""
    library = pytest.importorskip("sentence_transformers")
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    words = ["[PAD]", *spellings(SOURCE), *spellings(TARGET)]
    tokenizer = Tokenizer(models.WordLevel({w: n for n, w in enumerate(words)}, "[PAD]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    torch.manual_seed(0)
    bert = BertModel(
        BertConfig(
            vocab_size=len(words),
            hidden_size=32,
            num_hidden_layers=1,
            num_attention_heads=1,
            intermediate_size=8,
        )
    )
    vectors = torch.randn(WORDS, 32).repeat(2, 1) + 0.2 * torch.randn(2 * WORDS, 32)
    bert.embeddings.word_embeddings.weight.data[1:] = vectors
    bert.save_pretrained(tmp_path / "bert")
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(
        tmp_path / "bert"
    )
    library.SentenceTransformer(str(tmp_path / "bert")).save(str(tmp_path / "model"))
    return str(tmp_path / "model")


def test_an_encoder_finds_what_a_poor_seed_cannot_and_encodes_once(model, tmp_path, monkeypatch):
    project = Project.init(tmp_path / "planted", SOURCE, TARGET, PIVOT)
    add_comparable(project)
    project.import_(write_pairs(tmp_path / "seed.tsv", PAIRS[:4]), "seed")
    alone, run = project.extract(), project.extract(encoder=model)
    assert recovered(alone, PAIRS) < 0.3 < 0.8 < recovered(run, PAIRS)
    assert run.reasons(*PAIRS[9])[0][0] == "Close in the encoder"
    monkeypatch.delattr(encoder, "_model")
    assert np.array_equal(project.extract(encoder=model).scores, run.scores)


def test_a_folder_that_is_no_model_is_named(demo, tmp_path):
    pytest.importorskip("sentence_transformers")
    (tmp_path / "nothing").mkdir()
    with pytest.raises(BadInput, match="nothing could not be loaded"):
        Project(demo.path).extract(encoder=str(tmp_path / "nothing"))


def test_the_missing_extra_is_named(demo, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(MissingInput, match=r"bilex\[encoder\]"):
        Project(demo.path).extract(encoder="any/model")
