"""What a process imports and builds once, for all the processes that are forked from it."""

import gc
from importlib import import_module

# The package comes first, since it switches the others' telemetry off. Kedro's project must not
# be among them: its import reads the current folder.
_MODULES = """
implicit_summ.cli.main implicit_summ.titles.training implicit_summ.titles.generators.pretrained
implicit_summ.titles.appropriateness.scoring implicit_summ.titles.audit.auditor
implicit_summ.nn.encoder implicit_summ.report.curriculum implicit_summ.pipeline_registry
implicit_summ.summaries.extractive.training implicit_summ.evaluation.results
transformers.models.bart.modeling_bart transformers.models.t5.modeling_t5 torch._dynamo
mlflow.store.tracking.sqlalchemy_store mlflow.pyfunc kedro_datasets.pandas.parquet_dataset
matplotlib.backends.backend_svg distributed spacy openpyxl
"""

gc.disable()
for name in _MODULES.split():
    import_module(name)
import_module("implicit_summ.tracking")._blank_store()
import_module("implicit_summ.text.language").warn_of_other_language(["Load the model. " * 9], "en")
# A collection in a forked process would copy every page that holds one of these objects.
gc.freeze()
gc.enable()
