import pytest

TOPICS = (
    "owls hunt mice",
    "bakers knead dough",
    "rivers flood valleys",
    "pilots land planes",
    "bees make honey",
)


@pytest.fixture
def labelled():
    """Model-written records whose reference is the third sentence, which the later ones echo."""
    records = []
    for number in range(20):
        first, second, main = (TOPICS[(number + step) % len(TOPICS)] for step in range(3))
        text = f"Often {first}. Seldom {second}. Daily {main} nearby. Some {main} late. All work daily."
        records.append({"id": f"d{number}", "text": text, "summary": f"Daily {main} nearby."})
    return records
