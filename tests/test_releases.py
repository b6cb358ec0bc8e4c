"""A project stored by a release opens, whole, in every later one."""

import json
import shutil

import pytest
from release_project import RELEASES, contents

from bilex import Project
from bilex.project.folder import FORMAT_VERSION


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_project_opens_whole_and_work_goes_on(version, tmp_path):
    shutil.unpack_archive(RELEASES / f"format-{version}.zip", tmp_path)
    project = Project(tmp_path)
    assert contents(project) == json.loads((RELEASES / f"format-{version}.json").read_bytes())
    assert project.check() == []
    project.accept("물", "líquido")
    run = project.extract()
    assert [run.candidates(word)[0].target for word in ("물", "은행")] == ["líquido", "banco"]
    Project.restore(tmp_path, min(path.stem for path in tmp_path.glob("backups/*.sqlite")))
    assert project.check() == []
