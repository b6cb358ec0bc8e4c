"""What a user can ask of an extraction."""

from dataclasses import dataclass

from bilex.errors import BadInput

METHODS = ("best", "pivot", "standard", "iterative")
WEIGHTINGS = ("alignment", "chi-square")
SIMILARITIES = ("triangulation", "cosine", "jaccard")
ASSOCIATIONS = ("mutual-information", "log-likelihood", "chi-square")
PRESETS = ("default", "published")
MOST_EPOCHS = 1000


@dataclass(frozen=True)
class Settings:
    """None leaves the choice to the method and the preset."""

    method: str = "best"
    weighting: str | None = None
    """How the pivot method weights pivot words."""
    similarity: str | None = None
    association: str | None = None
    """How the standard method weights context words."""
    epochs: int | None = None
    reverse: bool = False
    preset: str = "default"
    encoder: str | None = None
    """A multilingual encoder for `best`: its name on the model hub, or a folder."""

    def __post_init__(self) -> None:
        for name, choices in (
            ("method", METHODS),
            ("weighting", (*WEIGHTINGS, None)),
            ("similarity", (*SIMILARITIES, None)),
            ("association", (*ASSOCIATIONS, None)),
            ("preset", PRESETS),
        ):
            if (value := getattr(self, name)) not in choices:
                listed = ", ".join(filter(None, choices))
                raise BadInput(f"There is no {name} called {value!r}: choose one of {listed}.")
        if self.epochs is not None and not 0 <= self.epochs <= MOST_EPOCHS:
            raise BadInput(f"{self.epochs} epochs cannot be run: ask for 0 to {MOST_EPOCHS}.")
        if self.encoder and self.method != "best":
            raise BadInput("Only the method `best` uses an encoder: choose it, or drop that.")
        if self.method == "standard" and self.similarity == "triangulation":
            raise BadInput("The standard method has no pivot words to triangulate: choose cosine.")
