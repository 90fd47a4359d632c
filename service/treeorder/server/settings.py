"""Every setting of the server, each declared once: its flag, variable, default and help."""

import os
import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt, field_validator
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, SettingsConfigDict

from treeorder.server.cpus import available_cpus
from treeorder.server.wire import Setup
from treeorder.templates.files import Files
from treeorder.templates.rasa.fallback import fallback_sentence
from treeorder.templates.tags import LANGUAGE_TAG
from treeorder.tree.limits import DEFAULT_LIMITS, Limits


def _checked(passes: Callable[[str], object], expected: str) -> AfterValidator:
    def check(text: str) -> str:
        if not passes(text):
            raise ValueError(f"expected {expected}")
        return text

    return AfterValidator(check)


_ABSOLUTE = AfterValidator(os.path.abspath)
_File = Annotated[str, _checked(os.path.isfile, "a file that exists"), _ABSOLUTE]
_Folder = Annotated[str, _checked(os.path.isdir, "a folder that exists"), _ABSOLUTE]
_FileOrFolder = Annotated[str, _checked(os.path.exists, "a file or folder that exists"), _ABSOLUTE]
_Key = Annotated[str, _checked(re.compile("[!-~]+").fullmatch, "printable ASCII without spaces")]
_Path = Annotated[str, _checked(re.compile(r"(/[\w.~-]+)*/?", re.ASCII).fullmatch, "a path such as /nlg")]
_Prefix = Annotated[_Path, AfterValidator(lambda path: path.rstrip("/"))]
_Language = Annotated[str, _checked(LANGUAGE_TAG.fullmatch, "a language's code, such as en")]
_Bytes = Annotated[int, Field(ge=1, le=2**30)]
_ANY_CASE = BeforeValidator(str.lower)


class Settings(BaseSettings):
    """Serve the realizer over HTTP. A flag outranks its variable."""

    model_config = SettingsConfigDict(
        env_prefix="TREEORDER_",
        env_ignore_empty=True,
        str_strip_whitespace=True,
        frozen=True,
        cli_prog_name="treeorder serve",
        cli_kebab_case=True,
        cli_implicit_flags=True,
        cli_hide_none_type=True,
        cli_parse_none_str="none given",  # The default, "null", could be somebody's key.
        cli_show_env_vars=True,
    )

    host: str = Field("127.0.0.1", description="address to listen on")
    port: int = Field(8000, ge=0, le=65535, description="port to listen on; 0 picks a free one")
    path_prefix: _Prefix | None = Field(None, description="prefix that a proxy leaves on each path")
    workers: int = Field(available_cpus(), ge=1, le=256, description="worker processes; one for each CPU")
    models: _Folder | None = Field(None, description="a bundle, or a folder of bundles, to serve")
    languages: str | None = Field(None, description="load only these languages, such as en,fr")
    lexicon: _File | None = Field(None, description="your own word forms, which outrank the models'")
    templates: _File | None = Field(None, description="named replies in YAML, for /templates/NAME")
    fallback_language: _Language | None = Field(
        None, description="for a template that lacks the one asked for"
    )
    rasa_domain: _FileOrFolder | None = Field(None, description="a Rasa domain to serve, file or folder")
    rasa_model: _FileOrFolder | None = Field(None, description="a trained bot, for Rasa's built-in responses")
    rasa_language: str | None = Field(None, description="the Rasa bot's language, over the one it states")
    rasa_fallback: Annotated[str, _checked(fallback_sentence, "a sentence")] | None = Field(
        None, description="what /rasa/nlg says in place of an error; or JSON, by language"
    )
    watch: bool = Field(False, description="reload the templates, domain and lexicon when they change")
    api_key: _Key | None = Field(None, description="key that callers must send")

    cache_size: NonNegativeInt = Field(1024, description="orders remembered for each language; 0 for none")
    time_limit_ms: PositiveInt = Field(50, description="time limit of a request that names none")
    max_time_limit_ms: PositiveInt = Field(
        int(DEFAULT_LIMITS.time_limit_ms), description="longest time limit"
    )
    max_tokens: PositiveInt = Field(DEFAULT_LIMITS.tokens, description="most tokens in a tree")
    max_word_chars: PositiveInt = Field(DEFAULT_LIMITS.word_chars, description="most characters in a word")
    max_constraints: PositiveInt = Field(DEFAULT_LIMITS.constraints, description="most in a request")
    max_depth: int = Field(DEFAULT_LIMITS.depth, ge=1, le=100, description="most levels in a nested tree")
    max_batch: PositiveInt = Field(256, description="most trees in a batch")
    max_batch_ms: PositiveInt = Field(10_000, description="longest time for a whole batch")
    max_body_bytes: _Bytes = Field(2 * 2**20, description="most bytes in a body")
    max_rasa_body_bytes: _Bytes = Field(16 * 2**20, description="most bytes in a conversation from Rasa")

    queue_size: NonNegativeInt = Field(256, description="most requests that may wait for a worker")
    queue_timeout_ms: PositiveInt = Field(15_000, description="longest wait for a worker")
    grace_ms: PositiveInt = Field(100, description="how long a worker may stay silent past a deadline")
    read_timeout_ms: PositiveInt = Field(30_000, description="longest a client may take to send a request")
    keep_alive_ms: PositiveInt = Field(75_000, description="how long an idle connection stays open")
    drain_delay_ms: NonNegativeInt = Field(0, description="time to serve on after SIGTERM, while not ready")
    drain_timeout_ms: PositiveInt = Field(30_000, description="longest wait for open requests at shutdown")

    log_level: Annotated[Literal["info", "warning", "error"], _ANY_CASE] = Field(
        "info", description="info logs every request"
    )
    log_format: Annotated[Literal["json", "text"], _ANY_CASE] = Field(
        "json", description="of the log's lines"
    )

    @field_validator("port", mode="before")
    @classmethod
    def _not_a_service_link(cls, port: Any) -> Any:
        """Kubernetes sets TREEORDER_PORT=tcp://... in every pod that can see a Service named treeorder."""
        if str(port).startswith("tcp://"):
            raise PydanticUseDefault
        return port

    @property
    def limits(self) -> Limits:
        return Limits(
            tokens=self.max_tokens,
            word_chars=self.max_word_chars,
            constraints=self.max_constraints,
            time_limit_ms=self.max_time_limit_ms,
            depth=self.max_depth,
        )

    @property
    def default_time_limit_ms(self) -> int:
        return min(self.time_limit_ms, self.max_time_limit_ms)

    @property
    def files(self) -> Files:
        return Files(self.templates, self.rasa_domain, self.rasa_model, self.rasa_language)

    @property
    def setup(self) -> Setup:
        return Setup._make(getattr(self, name) for name in Setup._fields)
