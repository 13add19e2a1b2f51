# Runs code as `console` does, and reports what it produced. course/reports.py reads the result.

MOST_TEXTS <- 40L
MOST_TEXT_BYTES <- 12000L
MOST_TYPED <- 1000L

# Gives what `work` printed, which is still shown.
printed_by <- function(work) {
  copy <- rawConnection(raw(), "w")
  depth <- sink.number()
  sink(copy, split = TRUE)
  on.exit({
    while (sink.number() > depth) sink()
    quietly(close(copy))
  })
  force(work)
  # The code may have closed every connection.
  bytes <- as.raw(quietly(rawConnectionValue(copy)))
  rawToChar(bytes[seq_len(min(length(bytes), MOST_TEXT_BYTES))])
}

objects_now <- function() as.list(globalenv())

# Whether a statement reads any object, other than one that was only typed in, or a file.
reads_data <- function(seen, statement) {
  assigned <- assigned_by(statement)
  named <- unique(all.names(if (is.null(assigned)) statement else assigned$value))
  is_data <- function(name) {
    is_own <- exists(name, globalenv(), inherits = FALSE)
    is_own || (exists(name, globalenv()) && !is.function(get(name, globalenv())))
  }
  any(vapply(setdiff(named, seen$typed_objects), is_data, NA)) || any(startsWith(named, "read"))
}

run_watched <- function(seen, statement) {
  seen$ran <- TRUE
  before <- objects_now()
  named <- all.names(statement)
  from_data <- !isFALSE(quietly(reads_data(seen, statement)))
  for (model in before[intersect(named, names(before))]) note_used_model(seen, model)
  seen$typed <- unique(c(seen$typed, quietly(typed_numbers(statement))))

  said <- printed_by(result <- evaluate(statement))
  # A jittered plot draws random numbers too, and needs no seed.
  if (!seen$is_drawing && !any(grepl("jitter", named))) note_draws(seen)
  shown <- if (result$visible) printed_by(display(result$value)) else ""
  seen$finish_drawing()
  seen$random_state <- random_state()

  quietly(note_output(seen, result, said, shown, from_data))
  quietly(note_objects(seen, before, assigned_by(statement), from_data))
}

note_output <- function(seen, result, said, shown, from_data) {
  note_text <- function(text, has_numbers) {
    entry <- list(text = text, has_numbers = has_numbers, from_data = from_data)
    if (nzchar(text)) add(seen, "texts", entry, MOST_TEXTS)
  }
  # The row numbers that R prints beside a vector or a table are not results.
  is_plain <- is_numbers(result$value) || is.data.frame(result$value)
  note_text(said, !is_plain || result$visible || !identical(said, printed_quietly(result$value)))
  note_text(shown, !is_plain)
  if (result$visible || (nzchar(said) && is_plain)) note_value(seen, result$value, from_data)
}

printed_quietly <- function(value) {
  if (NROW(value) > MOST_LISTED) return(NULL)
  paste0(utils::capture.output(print(value)), "\n", collapse = "")
}

note_objects <- function(seen, before, assigned, from_data) {
  after <- objects_now()
  for (name in names(after)) {
    is_target <- identical(name, assigned$object)
    if (!is_target && identical(after[[name]], before[[name]])) next
    note_object(seen, after[[name]], before, if (is_target) assigned$columns, from_data)
    is_typed <- !from_data && !is.function(after[[name]])
    seen$typed_objects <- c(setdiff(seen$typed_objects, name), if (is_typed) name)
  }
}

report <- function(code) {
  seen <- new.env(parent = emptyenv())
  # The listeners run too few times to repay compiling the functions that they are added to.
  compiling <- compiler::enableJIT(0L)
  undoings <- c(watch_plots(seen), watch_models(seen), watch_seeds(seen))
  on.exit({
    for (undo in undoings) undo()
    compiler::enableJIT(compiling)
  })
  error <- console(code, function(statement) run_watched(seen, statement))
  found <- list(
    failed = !is.null(error), drew = seen$drew, unseeded = seen$unseeded,
    is_blank = is.null(seen$ran), stored_plot = !is.null(seen$stored_plot),
    typed = I(as.double(utils::head(seen$typed, MOST_TYPED))),
    newdata = I(as.character(seen$newdata)), predicted = I(as.double(seen$predicted)),
    models = describe_models(seen)
  )
  lists <- lapply(c(values = "values", texts = "texts", columns = "columns", marks = "marks"),
    function(kind) as.list(seen[[kind]])
  )
  list(error = error, json = json(c(found, lists)))
}
