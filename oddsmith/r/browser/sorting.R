# webR sorts text by code point, which puts "Loyal" before "disloyal" and so changes a model's
# reference level. Desktop R asks ICU, and the browser has ICU too.

# Each text's place in English order. Equal texts share one, and NA stays NA.
english_places <- function(x) {
  distinct <- unique(x[!is.na(x)])
  if (length(distinct) < 2L) return(match(x, distinct))
  # Code points need no quoting, whatever the text holds.
  points <- vapply(iconv(enc2utf8(distinct), "UTF-8", "UTF-8", sub = "?"), function(text) {
    paste(utf8ToInt(text), collapse = ",")
  }, "", USE.NAMES = FALSE)
  sorted <- webr::eval_js(paste0("englishOrder([[", paste(points, collapse = "],["), "]])"))
  match(x, distinct[sorted])
}

as_sortable <- function(x) {
  if (is.character(x)) english_places(as.character(unclass(x))) else x
}

# The "radix" method sorts by code point on the desktop too.
is_radix <- function(method) identical(pmatch(method, "radix"), 1L)

sort_in_english <- function() {
  order_by_code <- base::order
  replace_function("base", "order", function(..., na.last = TRUE, decreasing = FALSE,
                                             method = c("auto", "shell", "radix")) {
    keys <- list(...)
    if (is_radix(method) || !any(vapply(keys, is.character, NA))) {
      return(order_by_code(..., na.last = na.last, decreasing = decreasing, method = method))
    }
    settings <- list(na.last = na.last, decreasing = decreasing, method = method)
    do.call(order_by_code, c(lapply(unname(keys), as_sortable), settings))
  })

  sort_by_code <- base::sort.int
  replace_function("base", "sort.int", function(x, partial = NULL, na.last = NA, decreasing = FALSE,
                                                method = c("auto", "shell", "quick", "radix"),
                                                index.return = FALSE) {
    if (!is.character(x) || is_radix(method)) {
      return(sort_by_code(x, partial, na.last, decreasing, method, index.return))
    }
    places <- order(x, na.last = na.last, decreasing = decreasing)
    if (index.return) list(x = x[places], ix = places) else x[places]
  })

  list_by_code <- base::sort.list
  replace_function("base", "sort.list", function(x, partial = NULL, na.last = TRUE, decreasing = FALSE,
                                                 method = c("auto", "shell", "quick", "radix")) {
    list_by_code(if (is_radix(method)) x else as_sortable(x), partial, na.last, decreasing, method)
  })

  rank_by_code <- base::rank
  replace_function("base", "rank", function(x, ...) {
    if (is.character(x)) x <- structure(as_sortable(x), names = names(x))
    rank_by_code(x, ...)
  })
}
