# Runs code in the global environment as R's console would.

said_by <- function(condition) {
  call <- conditionCall(condition)
  is_ours <- is.null(call) || any(c(".statement", "note_prediction") %in% all.names(call))
  if (is_ours) "" else deparse(call, nlines = 1L)[1L]
}

to_stderr <- function(...) cat(..., file = stderr(), sep = "")

announce <- function(kind, call, message) {
  to_stderr(kind, if (nzchar(call)) paste0(" in ", call, " "), ": ", trimws(message), "\n")
}

evaluate <- function(.statement) withVisible(eval(.statement, globalenv()))

# From the global environment, so that a student's own print methods are found.
display <- function(value) {
  .statement <- if (isS4(value)) quote(methods::show(x)) else quote(base::print(x))
  eval(.statement, list(x = value), globalenv())
}

run_statement <- function(statement) {
  result <- evaluate(statement)
  if (result$visible) display(result$value)
}

# Gives NULL, or the error that stopped the code. `run` takes one top-level statement.
console <- function(code, run = run_statement) {
  line <- NA_integer_
  failed <- function(error) {
    call <- if (is.na(line)) "" else said_by(error)
    announce("Error", call, conditionMessage(error))
    list(message = conditionMessage(error), call = call, line = line)
  }
  tryCatch(
    withCallingHandlers(
      {
        statements <- parsed(code)
        for (index in seq_along(statements)) {
          line <- attr(statements, "srcref")[[index]][1L]
          run(statements[[index]])
        }
        NULL
      },
      message = function(note) {
        to_stderr(conditionMessage(note), if (inherits(note, "rlang_message")) "\n")
        tryInvokeRestart("muffleMessage")
      },
      warning = function(note) {
        level <- getOption("warn", 0)
        if (level >= 2) return()
        if (level >= 0) announce("Warning", said_by(note), conditionMessage(note))
        tryInvokeRestart("muffleWarning")
      }
    ),
    error = failed
  )
}

parsed <- function(code) parse(text = gsub("\r\n?", "\n", code), keep.source = TRUE)
