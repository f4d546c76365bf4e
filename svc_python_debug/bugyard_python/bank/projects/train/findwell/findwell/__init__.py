"""A full-text search index that lives in memory and can be saved to a folder."""

from .analysis import (
    Analyser,
    Fold,
    PatternTokenizer,
    RewritingFilter,
    Singular,
    StopWords,
    Synonyms,
    Token,
    TokenFilter,
    Tokenizer,
    english,
)
from .errors import (
    DuplicateKeyError,
    FindwellError,
    MissingKeyError,
    QueryError,
    SchemaError,
    StorageError,
)
from .highlight import Brackets, Formatter, Html
from .index import Index
from .merging import MergePolicy, NeverMerge, SegmentInfo, SmallestFirst
from .schema import KeywordField, NumberField, Schema, TextField
from .scoring import BM25, Frequency, Scorer, TermStats
from .searcher import Hit, Page, Searcher

__all__ = [
    "BM25",
    "Analyser",
    "Brackets",
    "DuplicateKeyError",
    "FindwellError",
    "Fold",
    "Formatter",
    "Frequency",
    "Hit",
    "Html",
    "Index",
    "KeywordField",
    "MergePolicy",
    "MissingKeyError",
    "NeverMerge",
    "NumberField",
    "Page",
    "PatternTokenizer",
    "QueryError",
    "RewritingFilter",
    "Schema",
    "SchemaError",
    "Scorer",
    "Searcher",
    "SegmentInfo",
    "Singular",
    "SmallestFirst",
    "StopWords",
    "StorageError",
    "Synonyms",
    "TermStats",
    "TextField",
    "Token",
    "TokenFilter",
    "Tokenizer",
    "english",
]
