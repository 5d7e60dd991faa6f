"""The script that MLflow runs to load an exported model, in place of a pickle."""

from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel

from implicit_summ.serving.answers import Served


class Model(PythonModel):
    def load_context(self, context: Any) -> None:
        self._served = Served(Path(context.artifacts["model"]))

    def predict(self, context: Any, model_input: pd.DataFrame, params: Any = None) -> pd.DataFrame:
        return self._served(model_input)


set_model(Model())
