# What the page calls. `runner` is reporting.py's program, and `limits` come from basics/limits.py.

now <- new.env()
now$is_script <- FALSE
now$plot_width <- 600

COMMON_FUNCTIONS <- c(
  "abline", "binomial", "boxplot", "coef", "confint", "data.frame", "exp", "factor", "family", "glm",
  "head", "hist", "ifelse", "library", "lines", "lm", "log", "mean", "median", "newdata", "nrow",
  "plot", "predict", "read.csv", "sample", "set.seed", "summary", "table"
)

# Hands the finished pages to the worker, which shows them or lets them go.
pass_plots <- function(is_over = FALSE) {
  pages <- sort(webr::canvas_cache())
  for (page in if (is_over) pages else pages[-length(pages)]) {
    webr::eval_js(sprintf("showPlot(%d)", page))
    webr::canvas_destroy(page)
  }
}

start <- function() {
  stand_in_for_desktop()
  load_packages_on_demand()
  sort_in_english()
  mem.maxVSize(limits$megabytes)
  # RStudio prints no more than this either.
  options(max.print = 1000L, device = function(...) {
    webr::canvas(now$plot_width, 300 + now$plot_width / 6, bg = "white", capture = TRUE)
  })
  for (hook in c("plot.new", "grid.newpage")) setHook(hook, function() pass_plots())
  # webR leaves a file of its own here.
  unlink(list.files(HOME, full.names = TRUE))
  now$empty <- state_now()
}

finish <- function() {
  setTimeLimit()
  while (sink.number()) sink()
  sink(type = "message")
  pass_plots(is_over = TRUE)
  # The worker passes on whole lines only.
  cat("\n")
  cat("\n", file = stderr())
}

# Gives that state. R may be there already, if no code has run since it was saved.
go_to <- function(number) {
  if (!isTRUE(now$at == number)) restore(now$states[[number]])
  now$at <- NULL
  now$states[[number]]
}

save_after <- function(number) {
  grDevices::graphics.off()
  now$states <- c(now$states[seq_len(number)], list(state_now()))
  now$at <- number + 1
  NULL
}

# The first state holds nothing but the files, which the page has just put in `folder`.
begin <- function(folder) {
  restore(now$empty)
  for (name in list.files(folder, all.files = TRUE, no.. = TRUE)) {
    file.rename(file.path(folder, name), file.path(HOME, name))
  }
  save_after(0)
}

# Makes the state that follows number `from`. Nothing that earlier code did wrong may spoil it.
replay <- function(from, code) {
  before <- go_to(from)$objects
  runner$console(code, function(statement) try(eval(statement, globalenv()), silent = TRUE))
  finish()
  list2env(before[setdiff(names(before), c(ls(globalenv(), all.names = TRUE), ".Random.seed"))], globalenv())
  save_after(from)
}

# A line for each object, with its columns after tabs.
names_in <- function(objects) {
  line <- function(name) paste(c(name, if (is.data.frame(objects[[name]])) names(objects[[name]])), collapse = "\t")
  paste(c(vapply(grep("^[^.]", names(objects), value = TRUE), line, ""), COMMON_FUNCTIONS), collapse = "\n")
}

names_at <- function(state) names_in(now$states[[state]]$objects)

# For a generated script, most of which works without a package that one line lacks.
run_past_errors <- function(code) {
  errors <- lapply(attr(parse(text = code, keep.source = TRUE), "srcref"), function(place) {
    error <- runner$console(paste(as.character(place), collapse = "\n"))
    if (!is.null(error)) utils::modifyList(error, list(line = place[1]))
  })
  Find(Negate(is.null), errors)
}

# State 0 goes on from where the last run ended. host.js names the ways, and the parts of the value.
run <- function(from, code, way, width) {
  if (from > 0) now$start <- go_to(from)
  now$plot_width <- width
  now$is_script <- way == "script"
  on.exit(now$is_script <- FALSE)
  if (from > 0) options(width = max(60L, width %/% 8L))
  done <- switch(way,
    check = runner$report(code),
    listing = list(error = run_past_errors(code)),
    list(error = runner$console(code))
  )
  finish()
  said <- tryCatch(advice(done$error, code, webr::eval_js("printed()")), error = function(error) NA)
  error <- if (!is.null(done$error)) paste("Error:", done$error$message)
  parts <- list(error, done$error$line, said, done$json, names_in(as.list(globalenv())))
  vapply(parts, function(part) if (length(part) && !is.na(part[1])) as.character(part[1]) else "", "")
}
