"""Files that stand beside the package in a checkout, and inside it once it is installed."""

from pathlib import Path


def shipped(name: str) -> Path:
    package = Path(__file__).parent
    installed = package / "shipped"
    return (installed if installed.is_dir() else package.parent) / name
