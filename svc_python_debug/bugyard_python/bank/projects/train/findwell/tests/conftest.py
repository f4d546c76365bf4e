import pytest
from findwell import Frequency, Index, KeywordField, NeverMerge, NumberField, Schema, TextField


@pytest.fixture
def schema():
    return Schema(
        title=TextField(boost=2), body=TextField(), tags=KeywordField(), year=NumberField()
    )


@pytest.fixture
def make(schema):
    """Build an index with one commit for each batch. A string stands for a body."""

    def build(*batches, scorer=None, policy=None):
        index = Index(schema, scorer or Frequency(), policy or NeverMerge())
        for batch in batches:
            for key, value in batch.items():
                index.add(key, {"body": value} if isinstance(value, str) else value)
            index.commit()
        return index

    return build


@pytest.fixture
def view(make):
    """A searcher over the documents given by keyword."""
    return lambda **documents: make(documents).searcher()


@pytest.fixture
def library(make):
    return make(
        {
            "a": {
                "title": "Red Fox",
                "body": "the fox hunts a hen",
                "tags": ["wild", "farm"],
                "year": 2001,
            },
            "b": {"title": "Hens", "body": "red hens and brown hens", "tags": "farm", "year": 1995},
        },
        {
            "c": {
                "title": "Wolves",
                "body": "a grey wolf met a red fox",
                "tags": ["wild", "sci fi"],
                "year": 2010,
            },
            "d": {"body": "forest of the fox, fox and fox"},
        },
    )


@pytest.fixture
def find(library):
    """The keys that a query matches in the library, in alphabetical order."""
    return lambda query: "".join(sorted(library.searcher().keys(query)))


@pytest.fixture
def scores():
    return lambda index, query: [(hit.key, hit.score) for hit in index.searcher().search(query)]
