"""Kedro's configuration, with the preset laid under the parameters and all of them checked."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from kedro.config import MissingConfigException, OmegaConfigLoader
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException
from yaml import YAMLError

from implicit_summ.config.presets import resolve
from implicit_summ.core.errors import UserError
from implicit_summ.pipelines.unused import warn_of_unused

# Kedro 1.7 calls a function that OmegaConf has renamed. No user can mend that.
warnings.filterwarnings("ignore", message=r"register_new_resolver\(\) is deprecated")


class CheckedConfigLoader(OmegaConfigLoader):
    """Also lets the catalog use a parameter, as `${parameter:name}`."""

    def __init__(self, conf_source: str | Path, env: str | None = None, **options: Any) -> None:
        # conf/local is the user's own and ignored by git, so it may well be missing.
        default = "local" if Path(conf_source, "local").is_dir() else "base"
        super().__init__(conf_source, env, default_run_env=default, **options)

    def __getitem__(self, key: str) -> dict[str, Any]:
        if key == "parameters":
            return dict(self._parameters)
        if key == "credentials":
            return self._credentials()
        if key == "catalog":
            # Read here, since OmegaConf would hide a user's mistake raised within a resolver.
            parameters = self._parameters
            OmegaConf.register_resolver("parameter", lambda name: parameters[name], replace=True)
        return super().__getitem__(key)

    def warn_of_unused(self, pipelines: Sequence[str] | None) -> None:
        """Of `--params`, and of the environment's file. `pipelines` are as Kedro names them."""
        names = ["curriculum" if name == "__default__" else name for name in pipelines or []]
        runs = [resolve(self.given)]
        if names == ["study"]:
            from implicit_summ.research.study.grid import plan_cells

            runs = [cell.parameters for cell in plan_cells(self.given)]
        # `train` puts every parameter into base, and warns by itself.
        shared = {} if (self.env or self.default_run_env) == "base" else self.given
        warn_of_unused(self.runtime_params, runs, names or ["curriculum"], shared)

    def _credentials(self) -> dict[str, Any]:
        """conf/local's also under --env, which Kedro reads in its place. Reddit's may be unset."""
        found: dict[str, Any] = {"reddit": {}}
        for env in dict.fromkeys([self.default_run_env, self.env or self.default_run_env]):
            with suppress(MissingConfigException):
                found |= OmegaConfigLoader(self.conf_source, env, base_env="base")["credentials"]
        return found

    @cached_property
    def _parameters(self) -> dict[str, Any]:
        return resolve(self.given).model_dump()

    @cached_property
    def given(self) -> dict[str, Any]:
        """The parameters that the user set, with no preset under them."""
        try:
            return super().__getitem__("parameters")
        except MissingConfigException as error:
            raise UserError(f"{error} Check --env against the folders in conf.") from error
        except (YAMLError, OmegaConfBaseException) as error:
            raise UserError(f"The parameters cannot be read: {error}") from error
