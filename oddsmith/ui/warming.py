"""Does before the class arrives what the first students would otherwise wait for."""

import importlib
import pkgutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import streamlit as st

import oddsmith.ui
from oddsmith.basics import settings
from oddsmith.course.practice import skills
from oddsmith.course.scope import Scope
from oddsmith.course.startup import check_setup, report_setup
from oddsmith.course.trial import block_faults
from oddsmith.datasets.catalog import catalog, served
from oddsmith.datasets.links import example
from oddsmith.topics.curves import fit_curves
from oddsmith.ui.assets import FIRST_VISIT, compressed


def warm_up() -> None:
    _heed_secrets()
    check_setup()
    with ThreadPoolExecutor(1) as other_core:
        other_core.map(compressed, FIRST_VISIT)
        for module in pkgutil.walk_packages(oddsmith.ui.__path__, "oddsmith.ui."):
            importlib.import_module(module.name)
        for key in catalog():
            fit_curves(served(key).both_models(example(key).spec))
        # Finding the broken lessons works out, and so caches, every step of the others.
        report_setup()
        for skill in skills().values():
            # This draw need not meet the skill's requirement, so its faults mean nothing.
            list(block_faults(Scope(skill), collisions=False))


def _heed_secrets() -> None:
    """Streamlit copies text and numbers into the environment, but not dates, lists or tables.

    Secrets that cannot be parsed then raise when read, rather than leave solutions in view.
    """
    if any(Path(file).exists() for file in st.get_option("secrets.files")):
        settings.prefer(st.secrets)
