"""`kedro run` in the tests' own process, which has already paid for the heavy imports."""

import logging
import sys
from contextlib import chdir
from unittest.mock import patch

from click.testing import CliRunner
from kedro.framework.project import configure_project

from implicit_summ.cli.kedro_run import run
from implicit_summ.settings import RUN_HOOKS


class _CurrentStderr(logging.Handler):
    def emit(self, record):
        print(self.format(record), file=sys.stderr)


def kedro_run(project, *arguments):
    """click's result, whose `stderr` holds the package's log as it does for a user."""
    configure_project("implicit_summ", preserve_logging=True)
    logger = logging.getLogger("implicit_summ")
    level = logger.level
    logger.setLevel(logging.INFO)
    try:
        with chdir(project), patch.object(logger, "handlers", [_CurrentStderr()]):
            return CliRunner().invoke(run, arguments, catch_exceptions=False)
    finally:
        logger.setLevel(level)
        RUN_HOOKS.release()
