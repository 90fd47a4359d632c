"""A recipe's `[parser]` table."""

from pydantic import BaseModel, ConfigDict, Field


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class WordVectors(_Table):
    """The input embeddings of a BERT-like model on the hub, or in a folder."""

    model: str
    licence: str = ""
    credit: str = ""


class ParserSettings(_Table):
    vectors: WordVectors | None = None
    rows: int = Field(default=24_000, ge=100, description="Words and affixes that get a vector.")
    width: int = Field(default=96, gt=0, description="Of a word's vector.")
    hidden: int = Field(default=128, gt=0, description="Of each direction of a BiLSTM layer.")
    layers: int = Field(default=2, gt=0)
    epochs: int = Field(default=12, gt=0)
    batch_words: int = Field(default=700, gt=0)
    learning_rate: float = Field(default=4e-3, gt=0)
    dropout: float = Field(default=0.15, ge=0, lt=1)
    slots: float = Field(default=0.3, ge=0, le=1, description="Share of sentences shown with slots.")
    shares: dict[str, float] = Field(
        default={}, description="By a source's first file, in place of its own share; 0 leaves it out."
    )
