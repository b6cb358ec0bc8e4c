"""A small neural network from a pair's features to the log odds that it is right."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from bilex.methods.threads import spans

WEIGHTS = Path(__file__).with_name("weights.json")
WIDTHS = (96, 32, 1)
BATCH = 2048
UNBOUNDED = 1e6


@dataclass(frozen=True)
class Ranker:
    names: list[str]
    centres: np.ndarray
    spreads: np.ndarray
    bounds: np.ndarray
    """Each feature's least and greatest value. Beyond those it counts for no more."""
    layers: list[np.ndarray]
    """Each is inputs by outputs, with the biases as one more row."""

    @classmethod
    def untrained(cls, names: Sequence[str], features: np.ndarray, seed: int = 0) -> "Ranker":
        random, sizes = np.random.default_rng(seed), (len(names), *WIDTHS)
        layers = [
            (random.standard_normal((n + 1, m)) / np.sqrt(n)).astype(np.float32)
            for n, m in zip(sizes, WIDTHS, strict=False)
        ]
        layers[-1][-1] = -4
        bounds = np.tile(np.array([[-UNBOUNDED], [UNBOUNDED]], np.float32), len(names))
        return cls(list(names), features.mean(axis=0), features.std(axis=0) + 0.05, bounds, layers)

    def bounded(self, features: np.ndarray, chosen: Sequence[bool]) -> "Ranker":
        """Keep some features to the values that it has often seen. It is erratic beyond them."""
        usual = [np.quantile(x[x != 0] if x.any() else x, (0.01, 0.99)) for x in features.T]
        least, greatest = np.array(usual, np.float32).T
        bounds = np.where(chosen, [least.clip(max=0), greatest.clip(min=0)], self.bounds)
        return replace(self, bounds=bounds)

    def as_json(self) -> str:
        def rounded(values: np.ndarray) -> list[float]:
            return values.astype(float).round(4).tolist()

        rows = np.c_[self.centres, self.spreads, self.bounds.T, self.layers[0][:-1]]
        inputs = dict(zip(self.names, map(rounded, rows), strict=True))
        rest = [rounded(layer) for layer in (self.layers[0][-1:], *self.layers[1:])]
        return json.dumps({"inputs": inputs, "layers": rest}).replace("], ", "],\n") + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Ranker":
        stored = json.loads(text)
        inputs = np.array(list(stored["inputs"].values()), np.float32)
        biases, *rest = (np.array(layer, np.float32) for layer in stored["layers"])
        layers = [np.vstack([inputs[:, 4:], biases]), *rest]
        return cls(list(stored["inputs"]), inputs[:, 0], inputs[:, 1], inputs[:, 2:4].T, layers)

    def taking(self, names: Sequence[str]) -> "Ranker":
        """Return the same function of other features: new ones are ignored, missing ones are 0."""
        places = np.array([self.names.index(name) if name in self.names else -1 for name in names])
        first, missing = self.layers[0], ~np.isin(self.names, names)
        biases = first[-1] - (self.centres / self.spreads)[missing] @ first[:-1][missing]
        first = np.vstack([first[places] * (places >= 0)[:, None], biases])
        scales = self.centres[places], self.spreads[places], self.bounds[:, places]
        return Ranker(list(names), *scales, [first, *self.layers[1:]])

    def within_bounds(self, features: np.ndarray) -> np.ndarray:
        return np.minimum(np.maximum(features, self.bounds[0]), self.bounds[1])

    def _activations(self, features: np.ndarray) -> list[np.ndarray]:
        scaled = self.layers[0][:-1] / self.spreads[:, None]
        values = [features @ scaled + (self.layers[0][-1] - self.centres @ scaled)]
        for layer in self.layers[1:]:
            np.maximum(values[-1], 0, out=values[-1])
            values.append(values[-1] @ layer[:-1] + layer[-1])
        return values

    def _errors(self, values: list[np.ndarray], last: np.ndarray) -> list[np.ndarray]:
        """Carry a derivative of the output back to each layer's sums."""
        errors = [last[:, None]]
        for layer, value in zip(self.layers[:0:-1], values[-2::-1], strict=True):
            errors.insert(0, errors[0] @ layer[:-1].T * (value > 0))
        return errors

    def log_odds(self, features: np.ndarray) -> np.ndarray:
        # Small batches keep the hidden layers in the processor's cache.
        batches = (self.within_bounds(features[span]) for span in spans(len(features), BATCH))
        return np.concatenate([self._activations(batch)[-1][:, 0] for batch in batches])

    def slopes(self, features: np.ndarray) -> np.ndarray:
        """Return the derivative of each pair's log odds by each feature."""
        errors = self._errors(self._activations(features), np.ones(len(features), np.float32))
        return errors[0] @ (self.layers[0][:-1].T / self.spreads)

    def trained(
        self,
        features: np.ndarray,
        right: np.ndarray,
        weights: np.ndarray,
        passes: int,
        rate: float,
        decay: float,
        towards_self: bool,
    ) -> "Ranker":
        """Minimise the weighted log loss by Adam. Weights decay to zero, or to where they began."""
        ranker = replace(self, layers=[layer.copy() for layer in self.layers])
        homes = [layer * towards_self for layer in self.layers]
        means, squares = ([np.zeros_like(layer) for layer in self.layers] for _ in range(2))
        random = np.random.default_rng(self.layers[0].view(np.uint32)[0])
        parts = len(features) // BATCH + 1
        for done in range(passes):
            for number, batch in enumerate(
                np.array_split(random.permutation(len(features)), parts)
            ):
                step, inputs = done * parts + number + 1, self.within_bounds(features[batch])
                values = ranker._activations(inputs)
                last = (expit(values[-1][:, 0]) - right[batch]) * weights[batch]
                inputs = (inputs - self.centres) / self.spreads
                pace = rate * min(step / 20, 1.001 - step / (passes * parts))
                for layer, home, mean, square, value, error in zip(
                    ranker.layers,
                    homes,
                    means,
                    squares,
                    [inputs, *values],
                    ranker._errors(values, last),
                    strict=False,
                ):
                    gradient = np.vstack([value.T @ error, error.sum(axis=0)])
                    mean += 0.1 * (gradient - mean)
                    square += 0.01 * (gradient**2 - square)
                    layer -= pace * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-3))
                    layer[:-1] -= pace * decay * (layer - home)[:-1]
        return ranker

    def rescaled(self, slope: float, shift: float) -> "Ranker":
        last = self.layers[-1] * np.float32(slope)
        last[-1] += shift
        return replace(self, layers=[*self.layers[:-1], last])


@cache
def default_ranker() -> Ranker:
    return Ranker.from_json(WEIGHTS.read_text(encoding="utf-8"))
