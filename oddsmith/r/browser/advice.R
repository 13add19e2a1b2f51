# A plain sentence to stand beside one of R's own errors.

quoted <- function(text) paste0("`", text, "`")

# The nearest name, if one is near enough. Two swapped letters count as one slip.
nearest <- function(name, known) {
  known <- setdiff(known, name)
  if (!length(known)) return(NULL)
  plain <- function(text) tolower(gsub("[._ ]", "", text))
  letters_of <- function(text) tabulate(utf8ToInt(text) %% 128L + 1L, 128L)
  slips <- drop(utils::adist(plain(name), plain(known)))
  for (i in which(slips == 2)) {
    if (identical(letters_of(plain(known[i])), letters_of(plain(name)))) slips[i] <- 0.9
  }
  if (min(slips) <= min(2, nchar(name) %/% 3)) known[which.min(slips)]
}

did_you_mean <- function(fault, name, known, otherwise) {
  meant <- nearest(name, known)
  if (is.null(meant)) paste0(fault, ". ", otherwise) else paste0(fault, "; did you mean ", quoted(meant), "?")
}

own_tables <- function() Filter(is.data.frame, as.list(globalenv(), sorted = TRUE))

holder_of <- function(column, tables) c(names(Filter(function(table) column %in% names(table), tables)), NA)[1]

# What the student made comes first, and so wins a tie.
visible_names <- function() unlist(lapply(search(), ls, sorted = FALSE))

FROM_PACKAGES <- list(
  ggplot2 = "^(ggplot|qplot|aes|labs|ggtitle|[xy]lab|(geom|stat|scale|theme|facet|coord)_.*)$",
  dplyr = "^(%>%|mutate|select|summari[sz]e|group_by|arrange|count|glimpse|case_when|if_else|pull)$",
  tidyr = "^(pivot_longer|pivot_wider|drop_na)$",
  stringr = "^str_"
)

no_function <- function(name) {
  for (package in names(FROM_PACKAGES)) {
    if (grepl(FROM_PACKAGES[[package]], name) && !package %in% .packages()) {
      if (!is_on_offer(package)) return(no_package(package))
      return(sprintf("%s comes from a package. Put `library(%s)` above it.", quoted(name), package))
    }
  }
  fault <- paste("There is no function", quoted(name))
  if (exists(name, globalenv(), inherits = FALSE)) {
    return(paste0(fault, ". To pick from it, use square brackets. To multiply, write `*`."))
  }
  did_you_mean(fault, name, visible_names(), "Check its spelling and its capitals.")
}

no_object <- function(name, statement) {
  tables <- own_tables()
  # The table that the code names is the likeliest.
  tables <- tables[order(!names(tables) %in% all.names(statement))]
  holder <- holder_of(name, tables)
  if (!is.na(holder)) {
    return(sprintf(
      "%s is a column, so say which table it is in: `%s$%s`, or `data = %s` in a model. If you gave `newdata`, it needs a column of that name.",
      quoted(name), holder, name, holder
    ))
  }
  known <- c(ls(globalenv()), unlist(lapply(tables, names)), "TRUE", "FALSE", "binomial")
  otherwise <- "Make it first with `<-`, or put quotes around it if it is text."
  did_you_mean(paste("There is nothing called", quoted(name)), name, known, otherwise)
}

no_file <- function(name) {
  here <- list.files(HOME)
  fault <- paste("There is no file", quoted(name))
  if (basename(name) %in% here) return(paste0(fault, "; did you mean ", quoted(basename(name)), "?"))
  others <- if (length(here)) paste0("The files here are ", toString(quoted(here)), ".") else "There are no files here."
  did_you_mean(fault, basename(name), here, others)
}

no_package <- function(name) {
  if (name == "tidyverse" && is_on_offer("ggplot2")) {
    return("Load the parts of the tidyverse one by one here, as in `library(ggplot2)`.")
  }
  meant <- nearest(name, on_offer())
  if (!is.null(meant)) return(sprintf("There is no package %s; did you mean %s?", quoted(name), quoted(meant)))
  sprintf(
    "The package %s is not on this server, so use base R, or ask your instructor to run `oddsmith install-r %s`.",
    quoted(name), name
  )
}

# `table$name` and `table[, "name"]` as they stand in the code, with those that it assigns to.
column_uses <- function(piece) {
  if (!is.call(piece) && !is.expression(piece)) return(NULL)
  parts <- Filter(function(part) !identical(part, quote(expr = )), as.list(piece))
  verb <- if (is.call(piece) && is.name(piece[[1]])) as.character(piece[[1]]) else ""
  last <- parts[length(parts)]
  is_use <- length(parts) == 3 && is.name(parts[[2]]) &&
    (verb == "$" || verb %in% c("[", "[[") && is.character(last[[1]]))
  if (is_use) return(list(c(as.character(parts[[2]]), as.character(last[[1]]))))
  if (verb %in% c("<-", "=")) parts <- last
  unlist(lapply(parts, column_uses), recursive = FALSE)
}

# R gives NULL for a column that is not there, so the error comes later and never names it.
no_column <- function(statement) {
  tables <- own_tables()
  for (use in column_uses(statement)) {
    columns <- names(tables[[use[1]]])
    if (length(columns) && is.na(pmatch(use[2], columns))) {
      fault <- sprintf("%s has no column %s", quoted(use[1]), quoted(use[2]))
      holder <- holder_of(use[2], tables)
      if (!is.na(holder)) return(sprintf("%s; did you mean `%s$%s`?", fault, holder, use[2]))
      return(did_you_mean(fault, use[2], columns, sprintf("`names(%s)` lists its columns.", use[1])))
    }
  }
}

# What R prints when it is given NULL.
EMPTY <- "(^|\n)(NULL\n|Warning|[a-z]+\\(0\\)|\\[1\\] (0|NaN)\n)|extent 0|0 rows"
TYPESET <- "[\u2018\u2019\u201c\u201d\u2013\u2014\u2212\u02dc\u223c]"

# By a pattern in R's message.
SENTENCES <- c(
  "unexpected end of input" = "Something was opened and never closed. Look for a missing `)` or `}`, or a `+` or comma at the very end.",
  "INCOMPLETE_STRING" = "A quotation mark was opened and never closed.",
  "unexpected '[])}]'" = "A closing bracket has no partner, or something is missing just before it.",
  "unexpected '>'" = "Leave out the `>` at the start of a line. It is R's prompt, not part of the code.",
  "unexpected '='" = "To compare two things, write `==`. A single `=` gives something a name.",
  "unexpected (symbol|numeric|string)" = "R expected a comma, a bracket or an operator just before the `^` mark. A name cannot hold a space, and a comment starts with `#`.",
  "unexpected input" = "If these are blanks, fill them in. Otherwise, R cannot read the character at the `^` mark: type it again.",
  "y values must be 0 <= y <= 1" = "A logistic model needs an outcome of 0s and 1s, on the left of the `~`.",
  "non-numeric argument|'x' must be numeric" = "This needs numbers, and was given something else, such as text or a whole table.",
  "type 'closure' is not subsettable" = "The name before `$` or `[` is a function, not your data. Check that name.",
  "\\$ operator is invalid" = "`$` picks a column from a table, and this is a plain vector. Use square brackets.",
  "undefined columns selected" = "To pick rows, put a comma after the condition: `data[condition, ]`.",
  "unused argument" = "The function has no argument of that name. Check its spelling.",
  "is missing, with no default" = "The function needs something that you did not give it.",
  "lengths differ|differing number of rows|replacement has|must have the same length" = "These must be equally long, and are not. Do they come from the same rows?",
  "the condition has length" = "`if` takes one TRUE or FALSE. For a whole column, use `ifelse()`.",
  "has new level" = "The model never saw that category. Check its spelling and its capitals.",
  "plot.new has not been called" = "This adds to a plot, so draw the plot first, in the same box.",
  "cannot change working directory" = "Delete the `setwd()` line. The data files are already here, and your script must run on anyone's computer.",
  "non-interactively|block for input" = "R cannot stop to ask you something here. Put the answer in the code.",
  "cannot allocate|memory (limit|exhausted)" = "That needs more memory than R has in a browser. Try something smaller.",
  "infinite recursion|stack usage|stack overflow" = "A function keeps calling itself, and never stops."
)

statements_of <- function(code) tryCatch(parse(text = code, keep.source = TRUE), error = function(error) NULL)

starting_at <- function(line, statements) {
  statements[vapply(attr(statements, "srcref"), `[`, 0L, 1L) == line]
}

named_in <- function(text, pattern) utils::tail(regmatches(text, regexec(pattern, text, perl = TRUE))[[1]], 1L)

# `error` is what the console gave, or NULL. `printed` is all that the code has shown.
advice <- function(error, code, printed) {
  statements <- statements_of(code)
  said <- if (is.null(error)) "" else error$message
  lacking <- named_in(if (nzchar(said)) said else printed, "no package called .([[:alnum:].]+)")
  if (length(lacking)) return(no_package(lacking))
  if (is.null(error)) return(if (grepl(EMPTY, printed)) no_column(statements))
  if (is.null(statements) && grepl(TYPESET, gsub("#.*", "", code, perl = TRUE))) {
    return("The code has curly quotes or a long dash, as text copied from a PDF often does. Type them again, as `\"`, `-` or `~`.")
  }
  statement <- if (!is.null(statements)) starting_at(error$line, statements)
  removed <- intersect(setdiff(names(now$start$objects), ls(globalenv())), all.names(statement))
  if (length(removed)) {
    return(sprintf("`rm()` removed %s. Delete that line: each run here starts afresh anyway.", quoted(removed[1])))
  }
  if (length(name <- named_in(said, 'could not find function "(.+?)"'))) return(no_function(name))
  if (length(name <- named_in(said, "object '(.+?)' not found"))) return(no_object(name, statement))
  if (grepl("https?://", paste(said, deparse(statement), collapse = " "))) {
    return("R cannot reach the internet from here. The data is already loaded; `list.files()` shows its files.")
  }
  name <- named_in(printed, "(?s).*cannot open (?:compressed )?file '(.+?)'")
  if (grepl("cannot open", said) && length(name)) return(no_file(name))
  c(no_column(statement), unname(SENTENCES[vapply(names(SENTENCES), grepl, NA, said)]))[1]
}
