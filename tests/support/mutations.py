"""Bad data: arbitrary JSON, and good documents with one thing changed."""

import copy

from hypothesis import strategies as st

_LEAVES = st.none() | st.booleans() | st.integers(-5, 2**54) | st.floats(-1e9, 1e9) | st.text(max_size=8)
JSON = st.recursive(
    _LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)

_ODD = [
    None,
    True,
    0,
    -1,
    1,
    2.0,
    2.5,
    31,
    10**6,
    "",
    "x",
    "3",
    "a\n",
    "x" * 200,
    [],
    [0],
    ["x"],
    {},
    {"x": 1},
]


def mutated(document, rng, names=()):
    """A copy with one value replaced, removed or added, at any depth."""
    document = copy.deepcopy(document)
    places, stack = [], [document]
    while stack:
        holder = stack.pop()
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            if isinstance(holder[key], dict | list):
                stack.append(holder[key])
    holder, key = rng.choice(places)
    change = rng.random()
    if change < 0.15:
        del holder[key]
    elif change < 0.2 and isinstance(holder, dict):
        holder["extra"] = 1
    elif change < 0.5 and names and isinstance(holder[key], str):
        holder[key] = rng.choice(names)
    else:
        holder[key] = copy.deepcopy(rng.choice(_ODD))
    return document
