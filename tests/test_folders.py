import pytest

from omba.folders import cache_folder, data_folder


@pytest.mark.parametrize(("variable", "folder"), [("OMBA_DATA_DIR", data_folder), ("OMBA_CACHE_DIR", cache_folder)])
def test_a_variable_moves_its_folder_unless_it_is_empty(variable, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(variable, "mine")
    assert folder() == tmp_path / "mine"
    assert not folder().exists()
    monkeypatch.setenv(variable, "")
    assert "omba" in folder().parts
