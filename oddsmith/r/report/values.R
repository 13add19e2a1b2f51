# Numbers and columns, wherever the code left them.

MOST_LISTED <- 200L
MOST_LEVELS <- 30L
MOST_PARTS <- 60L
MOST_VALUES <- 400L
MOST_COLUMNS <- 200L

is_numbers <- function(x) is.atomic(x) && (is.numeric(x) || is.logical(x)) && !is.factor(x)

# What a long vector is known by, in any order. A category is counted by its levels' numbers.
outline <- function(x) {
  kind <- if (is.factor(x)) "factor" else if (is_numbers(x)) "number" else "text"
  if (kind == "text") x <- factor(as.character(x))
  numbers <- as.double(unclass(x))
  known <- numbers[is.finite(numbers)]
  distinct <- sort(unique(known))
  counts <- if (length(distinct) <= MOST_LEVELS) tabulate(match(known, distinct), length(distinct))
  list(
    kind = kind, count = length(known), mean = mean(known), sd = stats::sd(known),
    low = distinct[1L], high = rev(distinct)[1L], counts = I(as.double(counts))
  )
}

is_constant <- function(x) is.atomic(x) && length(x) > 1L && length(unique(x)) == 1L

# Whether only one row or column of a two-way table is filled.
is_one_sided <- function(x) {
  is.matrix(x) && min(sum(rowSums(x != 0) > 0), sum(colSums(x != 0) > 0)) %in% 1L
}

without_totals <- function(x) {
  inner <- function(labels, count) setdiff(seq_len(count), which(labels %in% c("Sum", "Total")))
  x[inner(rownames(x), nrow(x)), inner(colnames(x), ncol(x)), drop = FALSE]
}

# One entry for each vector in `value`. `from_data` is false if it came from typed numbers alone.
values_in <- function(value, from_data, depth = 0L, is_beside_constant = FALSE) {
  if (is_numbers(value) && length(value)) {
    entry <- list(from_data = from_data, is_table = is.array(value))
    entry$is_one_sided <- is_beside_constant || is_one_sided(value)
    entry$is_interval <- is_interval(value)
    if (length(value) <= MOST_LISTED) entry$numbers <- I(as.double(value))
    if (length(value) > 1L) entry$outline <- outline(value)
    parts <- if (is.matrix(value) && nrow(value) > MOST_PARTS) asplit(value, 2L)
    if (is.matrix(value) && ncol(value) > MOST_PARTS) parts <- asplit(value, 1L)
    parts <- lapply(utils::head(parts, 10L), as.vector)
    if (is.matrix(value) && length(inner <- without_totals(value)) < length(value)) {
      parts <- list(inner)
    }
    return(c(list(entry), values_in(parts, from_data, 2L)))
  }
  if (!is.list(value) || depth > 2L || inherits(value, c("lm", "gg", "histogram"))) return(list())
  if (inherits(value, c("summary.lm", "summary.glm"))) {
    value <- value[!names(value) %in% c("residuals", "deviance.resid", "family", "weights")]
  }
  parts <- utils::head(unname(as.list(unclass(value))), MOST_PARTS)
  has_constant <- any(vapply(parts, is_constant, NA))
  do.call(c, c(list(list()), lapply(parts, values_in, from_data, depth + 1L, has_constant)))
}

is_interval <- function(value) {
  ends <- if (is.matrix(value)) colnames(value) else names(value)
  sum(endsWith(as.character(ends), " %")) == 2L
}

# The columns of `table` that are `named`, or that none of the `earlier` objects had.
new_columns <- function(table, earlier, named) {
  tables <- Filter(is.data.frame, earlier)
  is_new <- vapply(seq_along(table), function(index) {
    name <- names(table)[index]
    is_old <- vapply(tables, function(old) identical(old[[name]], table[[index]]), NA)
    is.atomic(table[[index]]) && (name %in% named || !any(is_old))
  }, NA)
  utils::tail(as.list(table)[is_new], MOST_PARTS)
}

note_value <- function(seen, value, from_data) {
  for (entry in values_in(value, from_data)) add(seen, "values", entry, MOST_VALUES)
}

note_object <- function(seen, value, earlier, named, from_data) {
  if (is.data.frame(value)) {
    value <- new_columns(value, earlier, named)
    for (index in seq_along(value)) {
      name <- substr(names(value)[index], 1L, 200L)
      add(seen, "columns", c(outline(value[[index]]), name = name), MOST_COLUMNS)
    }
  }
  if (inherits(value, "ggplot")) seen$stored_plot <- TRUE
  note_value(seen, value, from_data)
}

# ---- What a statement is made of ----

parts_of <- function(statement, keep) {
  if (!is.call(statement)) return(keep(statement))
  parts <- Filter(function(part) !identical(part, quote(expr = )), as.list(statement))
  c(keep(statement), unlist(lapply(unname(parts), parts_of, keep)))
}

typed_numbers <- function(statement) {
  parts_of(statement, function(part) {
    if (is.character(part)) part <- regmatches(part, gregexpr("[0-9]*[.]?[0-9]+", part))[[1L]]
    if (is.character(part) || (is.numeric(part) && !is.object(part))) as.double(part)
  })
}

# The object that a statement assigns to, and the names that it may give to columns.
assigned_by <- function(statement) {
  if (!is.call(statement) || !is.name(statement[[1L]])) return(NULL)
  if (!as.character(statement[[1L]]) %in% c("<-", "=", "<<-")) return(NULL)
  target <- parts_of(statement[[2L]], function(part) if (!is.call(part)) as.character(part))
  arguments <- parts_of(statement[[3L]], function(part) if (is.call(part)) names(part))
  list(
    object = all.vars(statement[[2L]])[1L], columns = c(target, arguments), value = statement[[3L]]
  )
}
