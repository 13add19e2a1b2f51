# The models that the code fitted, tried to fit or used, and how it asked them for predictions.

MOST_MODELS <- 12L
SMALL_MODEL_ROWS <- 2000L
MOST_ROW_CELLS <- 120000L

watch_models <- function(seen) {
  fitted <- function(frame, model) {
    # ggplot2 fits a smoother's model while it draws.
    if (seen$is_drawing || !is.data.frame(frame$mf)) return()
    add(seen, "models", list(model = model, frame = frame$mf, is_new = TRUE), MOST_MODELS)
  }
  predicted <- function(frame, result) {
    if (!is.numeric(result) || length(result) > MOST_LISTED) return()
    seen$predicted <- utils::tail(c(seen$predicted, result), MOST_VALUES)
  }
  asked <- function(frame) note_prediction(seen, frame)
  list(
    listen("stats", "lm", fitted),
    listen("stats", "glm", fitted),
    listen("stats", "predict.lm", predicted, before = asked),
    # With no new rows, a glm answers without predict.lm.
    listen("stats", "predict.glm", before = asked)
  )
}

note_used_model <- function(seen, model) {
  is_known <- vapply(seen$models, function(known) identical(known$model, model), NA)
  if (!inherits(model, "lm") || any(is_known)) return()
  add(seen, "models", list(model = model, frame = model$model, is_new = FALSE), MOST_MODELS)
}

note_prediction <- function(seen, frame) {
  if (seen$is_drawing) return()
  # These are forced here, outside `quietly`, so that an error in them is the student's own.
  model <- frame$object
  rows <- if (!eval(quote(missing(newdata)), frame)) frame$newdata
  quietly({
    inputs <- stats::delete.response(stats::terms(model))
    is_tied <- any(c("$", "[[", "[") %in% all.names(inputs))
    # A constant in the formula, such as a cut-off, is rightly not a column.
    is_scalar <- function(name) length(get0(name, environment(inputs))) == 1L &&
      !is.function(get0(name, environment(inputs)))
    lacking <- Filter(Negate(is_scalar), setdiff(all.vars(inputs), names(rows)))
    newdata <- if (is.null(rows)) {
      "none"
    } else if (is_tied) {
      "tied"
    } else if (length(lacking)) {
      "misnamed"
    } else if (is_partly_seen(model$model[-1L], stats::model.frame(inputs, rows))) {
      "overlapping"
    } else {
      "usable"
    }
    seen$newdata <- union(seen$newdata, newdata)
  })
}

# Only training rows that all differ can be told from new rows by their values.
is_partly_seen <- function(training, rows) {
  if (max(nrow(training), nrow(rows)) > SMALL_MODEL_ROWS) return(FALSE)
  keys <- function(table) do.call(paste, unname(as.list(table)))
  is_seen <- keys(rows) %in% keys(training)
  !anyDuplicated(keys(training)) && any(is_seen) && !all(is_seen)
}

describe_models <- function(seen) {
  tables <- Filter(is.data.frame, as.list(globalenv()))
  longest <- max(0L, vapply(tables, nrow, 0L))
  room <- MOST_ROW_CELLS
  described <- lapply(rev(seen$models), function(found) quietly({
    frame <- found$frame[!startsWith(names(found$frame), "(")]
    cells <- nrow(frame) * length(frame)
    # A large model's rows matter only if the student chose them.
    with_rows <- cells <= room && (nrow(frame) <= SMALL_MODEL_ROWS || nrow(frame) < 0.98 * longest)
    if (with_rows) room <<- room - cells
    describe_model(found$model, frame, found$is_new, with_rows)
  }))
  Filter(Negate(is.null), described)
}

describe_model <- function(model, frame, is_new, with_rows) {
  variables <- lapply(seq_along(frame), function(index) {
    x <- frame[[index]]
    # cbind(y, 1 - y) is another way to give an outcome of 0 and 1.
    if (index == 1L && NCOL(x) == 2L && isTRUE(all(rowSums(x) == 1))) x <- x[, 1L]
    is_plain <- NCOL(x) == 1L
    is_words <- index > 1L && !is_numbers(x)
    cells <- if (is_words) as.character(x) else if (!is.character(x)) as.double(unclass(x))
    list(
      name = substr(names(frame)[index], 1L, 200L), outline = outline(x),
      cells = I(if (with_rows && is_plain && !is.null(cells)) cells else double())
    )
  })
  described <- list(is_new = is_new, rows = nrow(frame), variables = variables, kind = "failed")
  if (!inherits(model, "lm")) return(described)
  family <- stats::family(model)
  form <- paste(family$family, family$link)
  described$kind <- switch(form,
    "gaussian identity" = if (inherits(model, "glm")) "gaussian" else "linear",
    "binomial logit" = "logistic",
    "other"
  )
  holders <- Filter(function(object) identical(object, model), objects_now())
  tests <- quietly(stats::coef(summary(model))[, 3L])
  c(described, list(
    names = I(utils::head(substr(names(holders), 1L, 200L), 20L)),
    statistics = I(utils::head(as.double(tests), 250L)),
    rank = model$rank, deviance = sum(stats::deviance(model)),
    coefficients = I(utils::head(as.double(model$coefficients), 250L))
  ))
}
