# What takes the place of functions that need a desktop: windows, dialogs and the internet.

replace_function <- function(package, name, value) {
  for (home in list(asNamespace(package), as.environment(paste0("package:", package)))) {
    unlockBinding(name, home)
    assign(name, value, home)
    lockBinding(name, home)
  }
}

refusing <- function(sentence) function(...) stop(sentence, call. = FALSE)

# For what does no harm here, but fails under Rscript.
refuse_in_script <- function(name) {
  if (now$is_script) {
    stop(name, "() can stop a script on another computer. Delete that line, or put # before it.", call. = FALSE)
  }
}

VIEWED_ROWS <- 20L

view_in_print <- function(x, title) {
  refuse_in_script("View")
  print(utils::head(x, VIEWED_ROWS))
  if (NROW(x) > VIEWED_ROWS) cat("These are the first", VIEWED_ROWS, "of", NROW(x), "rows.\n")
}

page_in_print <- function(files, ...) {
  # Help pages underline by backspacing.
  for (file in files) writeLines(gsub("_\b", "", readLines(file), fixed = TRUE))
}

stand_in_for_desktop <- function() {
  options(pager = page_in_print, help_type = "text", browser = refusing("R cannot open web pages here."))
  replace_function("utils", "View", view_in_print)
  for (name in c("q", "quit")) {
    replace_function("base", name, refusing("There is no need to quit R here. Delete that line."))
  }
  replace_function("base", "file.choose", refusing(
    "R cannot open a file dialog here. The data is already loaded; list.files() shows its files."
  ))
  for (name in c("browser", "debug", "debugonce")) {
    replace_function("base", name, refusing("R cannot pause here. Use print() to see what the code does."))
  }
  for (name in c("edit", "fix")) {
    replace_function("utils", name, refusing("R cannot open a window here. Change the data with code."))
  }
}
