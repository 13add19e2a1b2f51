# What was drawn, in the same terms for base graphics and ggplot2. Each layer is a mark.

MOST_MARKS <- 60L
MOST_BINS <- 2000L
MOST_TRACED <- 25L
MOST_PANELS <- 8L

watch_plots <- function(seen) {
  seen$is_drawing <- FALSE
  mark <- function(item) add(seen, "marks", item, MOST_MARKS)
  seen$finish_drawing <- function() {
    for (plot in seen$ggplots) lapply(quietly(ggplot_marks(plot)), mark)
    seen$ggplots <- NULL
    seen$is_drawing <- FALSE
  }
  drawn <- function(name, describe) {
    listen("graphics", name, function(frame, result) mark(describe(frame, result)))
  }
  list(
    on_hook("before.grid.newpage", function() {
      if (!isNamespaceLoaded("ggplot2")) return()
      seen$is_drawing <- TRUE
      add(seen, "ggplots", ggplot2::last_plot(), MOST_MODELS)
    }),
    drawn("plot.histogram", function(frame, result) {
      edges <- frame$x$breaks
      bins(edges[-length(edges)], edges[-1L], frame$x$counts)
    }),
    drawn("plot.xy", function(frame, result) {
      if (frame$type != "n") series(frame$xy$x, frame$xy$y, frame$type %in% c("l", "b", "o", "c"))
    }),
    drawn("abline", function(frame, result) {
      ends <- graphics::par("usr")[1:2]
      if (!is.null(frame$a)) series(ends, frame$a + frame$b * ends, TRUE)
    }),
    drawn("barplot.default", function(frame, result) bars(frame$height)),
    drawn("bxp", function(frame, result) boxes(frame$z$stats[3L, ]))
  )
}

bins <- function(from, to, counts) {
  if (length(counts) <= MOST_BINS) list(kind = "bins", x = I(from), ends = I(to), y = I(counts))
}

bars <- function(heights) list(kind = "bars", y = I(utils::head(as.double(heights), MOST_BINS)))

boxes <- function(medians) list(kind = "boxes", y = I(utils::head(medians, MOST_BINS)))

series <- function(x, y, is_line, is_glm = FALSE) {
  is_known <- is.finite(x) & is.finite(y)
  x <- as.double(x[is_known])
  y <- as.double(y[is_known])
  if (length(x) < 2L) return(NULL)
  traced <- order(x)[unique(round(seq(1, length(x), length.out = MOST_TRACED)))]
  list(
    kind = if (is_line) "line" else "points", x = I(x[traced]), y = I(y[traced]),
    across = outline(x), up = outline(y), covariance = stats::cov(x, y), is_glm = is_glm
  )
}

ggplot_marks <- function(plot) {
  layers <- ggplot2::ggplot_build(plot)$data
  marks <- Map(function(layer, rows) {
    # Facets may divide one column's rows, or show a different column each.
    panels <- unname(split(rows, rows$PANEL, drop = TRUE))
    parts <- c(list(rows), if (length(panels) %in% 2:MOST_PANELS) panels)
    lapply(parts, function(part) quietly(layer_mark(layer, part)))
  }, plot$layers, layers)
  do.call(c, unname(marks))
}

layer_mark <- function(layer, rows) {
  is <- function(...) inherits(layer$geom, c(...))
  if (isTRUE(rows[["flipped_aes"]][1L])) rows <- ggplot2::flip_data(rows, TRUE)
  if (inherits(layer$stat, "StatBin")) {
    # Fills and facets each have their own count for a bin.
    bins(sort(unique(rows$xmin)), sort(unique(rows$xmax)), c(rowsum(rows$count, rows$xmin)))
  } else if (is("GeomBar", "GeomCol")) {
    bars(rowsum(rows$ymax - rows$ymin, round(as.double(rows$x))))
  } else if (is("GeomBoxplot")) {
    boxes(rows$middle)
  } else if (is("GeomAbline")) {
    series(0:1, rows$intercept[1L] + rows$slope[1L] * 0:1, TRUE)
  } else if (inherits(layer$stat, "StatSum")) {
    series(rep(rows$x, rows$n), rep(rows$y, rows$n), FALSE)
  } else if (is("GeomPoint", "GeomPath", "GeomSmooth", "GeomFunction")) {
    method <- layer$stat_params$method
    is_glm <- identical(method, "glm") || identical(method, stats::glm)
    series(rows$x, rows$y, !is("GeomPoint"), is_glm)
  }
}
