import pytest

from bilex.errors import BadInput
from bilex.text.languages import is_right_to_left, language_code, match_language, usual_scripts


@pytest.mark.parametrize(
    "name", ["ko", "ko-KR", "ko_KR", " KOR ", "Korean", "한국어", "Korean (South)"]
)
def test_a_language_has_many_names(name):
    assert language_code(name) == "ko"


def test_rare_and_retired_codes():
    assert [language_code(name) for name in ("ags", "iw", "ger")] == ["ags", "he", "de"]
    with pytest.raises(BadInput, match="ISO 639"):
        language_code("source")


def test_a_label_may_be_in_another_of_the_languages():
    assert match_language("Inglés", ["es", "en"]) == "en"
    assert match_language("French", ["es", "en"]) is None


def test_scripts():
    assert is_right_to_left("fa")
    assert not is_right_to_left("ko")
    assert usual_scripts("sr") == ("Cyrl", "Latn")
