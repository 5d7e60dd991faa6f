"""The project's pipelines, by name."""

from kedro.pipeline import Pipeline

from implicit_summ.pipelines.audit.pipeline import create_pipeline as create_audit
from implicit_summ.pipelines.curriculum.pipeline import create_pipeline as create_curriculum
from implicit_summ.pipelines.digest.pipeline import create_pipeline as create_digest
from implicit_summ.pipelines.ingest.pipeline import create_pipeline as create_ingest
from implicit_summ.pipelines.quotes.pipeline import create_pipeline as create_quotes
from implicit_summ.pipelines.study.pipeline import create_pipeline as create_study
from implicit_summ.pipelines.style.pipeline import create_pipeline as create_style
from implicit_summ.pipelines.writer.pipeline import create_pipeline as create_writer


def register_pipelines() -> dict[str, Pipeline]:
    curriculum = create_curriculum()
    return {
        "__default__": curriculum,
        "audit": create_audit(),
        "curriculum": curriculum,
        "digest": create_digest(),
        "ingest": create_ingest(),
        "quotes": create_quotes(),
        "study": create_study(),
        "style": create_style(),
        "writer": create_writer(),
    }
