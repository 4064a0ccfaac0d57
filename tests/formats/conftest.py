import pytest

from tests.formats.examples import FILES


@pytest.fixture
def folder(tmp_path):
    """A folder with all the example files."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path
