"""Files to take away. Each is made on a click, from the same view as the screen."""

from collections.abc import Callable
from functools import partial

from oddsmith.datasets import Dataset, Model
from oddsmith.display.spreadsheet import spreadsheet_csv
from oddsmith.stats.new_rows import predict_new_rows
from oddsmith.stats.row_calls import prediction_table, with_predictions
from oddsmith.ui.store.buttons import download_button
from oddsmith.ui.workbench.state import View


def predictions_csv(model: Model, threshold: float) -> bytes:
    table = prediction_table(model.fits, threshold)
    return spreadsheet_csv(table, model.data.reading.options.decimal)


def new_file_csv(model: Model, data: Dataset, threshold: float) -> bytes:
    predicted = predict_new_rows(model.fits, data.table).predicted
    table = with_predictions(data.table, model.sample, predicted, threshold)
    return spreadsheet_csv(table, data.reading.options.decimal)


def offer(view: View, label: str, make: Callable[[], str | bytes], stem: str, end: str) -> None:
    download_button(label, make, f"{stem}{'_simulated' * view.bench.data.simulated}.{end}")


def predictions_button(view: View, label: str) -> None:
    make = partial(predictions_csv, view.logistic, view.threshold)
    offer(view, label, make, "predictions", "csv")


def new_file_button(view: View, data: Dataset) -> None:
    make = partial(new_file_csv, view.logistic, data, view.threshold)
    offer(view, "Download its predictions", make, "new_predictions", "csv")
