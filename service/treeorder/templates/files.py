"""The files that hold templates, read as text. Nothing here needs a model."""

from pathlib import Path
from typing import NamedTuple

from treeorder.templates.rasa.project import Bot, domain_files, model_files, read_bot
from treeorder.templates.reading.source import File, read_file


class Files(NamedTuple):
    """Each field is the flag of that name."""

    templates: str | None = None
    rasa_domain: str | None = None
    rasa_model: str | None = None
    rasa_language: str | None = None

    def __bool__(self) -> bool:
        return bool(self.templates or self.rasa_domain or self.rasa_model)

    def read(self) -> tuple[File | None, Bot | None]:
        own, domain, model, language = self
        return read_file(own) if own else None, read_bot(domain, language, model) if domain or model else None

    def paths(self) -> list[Path]:
        """A folder is listed afresh at each call."""
        own = [Path(self.templates)] if self.templates else []
        return [*own, *domain_files(self.rasa_domain), *model_files(self.rasa_model, self.rasa_domain)]
