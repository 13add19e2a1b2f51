# JSON from base R. A named list is an object, any other list an array, and I() keeps a vector of
# one an array.

json <- function(value) {
  if (is.null(value)) return("null")
  if (is.list(value)) {
    items <- vapply(value, json, "")
    if (is.null(names(value))) return(joined("[", items, "]"))
    return(joined("{", paste0(json_text(names(value)), ":", items), "}"))
  }
  items <- if (is.character(value)) {
    json_text(value)
  } else if (is.logical(value)) {
    ifelse(value %in% TRUE, "true", "false")
  } else {
    ifelse(is.finite(value), sprintf("%.12g", as.double(value)), "\"nan\"")
  }
  if (length(value) == 1L && !inherits(value, "AsIs")) items else joined("[", items, "]")
}

joined <- function(open, items, close) paste0(open, paste(items, collapse = ","), close)

json_text <- function(text) {
  text <- iconv(enc2utf8(as.character(text)), "UTF-8", "UTF-8", sub = "?")
  text <- gsub("[\001-\037]", " ", gsub("([\"\\\\])", "\\\\\\1", text))
  sprintf("\"%s\"", text)
}
