import json
import random

import pytest

WORDS = ["council", "bridge", "river", "budget", "vote", "farmers", "rain", "school", "road", "mayor", "plan"]


@pytest.fixture(scope="session")
def write_corpus():
    """Write seeded articles as JSON lines; the eighth record is bad."""

    def write(path, count):
        chance = random.Random(count)
        with path.open("w") as file:
            for number in range(count):
                text = " ".join(f"The {' '.join(chance.choices(WORDS, k=12))}." for _ in range(20))
                print(json.dumps({"id": f"n{number}", "text": None if number == 7 else text}), file=file)
        return path

    return write
