# Fits the models of against_r.py, then answers each line of code on stdin with a line of JSON.
loans <- read.csv("../reference/loans_simulated.csv")
loans$y <- as.integer(loans$default == "Yes")
loans$region <- factor(loans$region, c("east", "North", "south"))

split_rows <- function(seed, share) {
  set.seed(seed)
  shuffled <- loans[sample(nrow(loans)), ]
  first <- seq_len(floor(nrow(loans) * (1 - share)))
  lapply(list(train = shuffled[first, ], test = shuffled[-first, ]), na.omit)
}
train <- split_rows(7, 0.3)$train
test <- split_rows(7, 0.3)$test
linear <- lm(y ~ age + arrears + region, train)
logistic <- glm(y ~ age + arrears + region, binomial, train)
income_linear <- lm(y ~ income, loans)
income_logistic <- glm(y ~ income, binomial, loans)

chance <- function(model, rows = test) unname(predict(model, rows, type = "response"))
rows <- function(...) data.frame(..., row.names = NULL)
steps <- function(x, count = 80) seq(min(x), max(x), length.out = count)
yes_no <- function(is_yes) factor(ifelse(is_yes, "Yes", "No"), c("No", "Yes"))
caret_at <- function(model, cutoff, rows = test) {
  caret::confusionMatrix(yes_no(chance(model, rows) >= cutoff), yes_no(rows$y), positive = "Yes")
}
# AUC, Brier score and log loss.
score <- function(p, y) {
  pairs <- outer(p[y == 1], p[y == 0], "-")
  loss <- if (all(p >= 0 & p <= 1)) -mean(dbinom(y, 1, p, log = TRUE)) else "undefined"
  list(mean((pairs > 0) + (pairs == 0) / 2), mean((y - p)^2), loss)
}
# Groups of about equal size, in which equal values stay together.
group_of <- function(x, count) {
  firsts <- ((seq_len(count) - 1) * length(x)) %/% count + 1
  findInterval(x, unique(sort(x)[firsts]))
}
shares <- function(x, y, count = 24) {
  group <- group_of(x, count)
  cbind(tapply(x, group, mean), tapply(y, group, mean))
}
band <- function(model, rows) {
  is_logistic <- inherits(model, "glm")
  at <- predict(model, rows, se.fit = TRUE)
  reach <- at$se.fit * if (is_logistic) qnorm(0.975) else qt(0.975, model$df.residual)
  (if (is_logistic) plogis else identity)(cbind(at$fit, at$fit - reach, at$fit + reach))
}
hidden_world <- function(n, pull, binary, set = list()) {
  u <- rnorm(n)
  if (!is.null(set$u)) u[] <- set$u
  x1 <- pull * u + rnorm(n)
  if (!is.null(set$x1)) x1[] <- set$x1
  x2 <- (if (binary) -u else 15 - 7 * u) + rnorm(n)
  f <- 1 - x1 - 2 * x2
  data.frame(x1, x2, f, y = if (binary) rbinom(n, 1, plogis(f)) else f + rnorm(n))
}

input <- file("stdin", "r")
while (length(line <- readLines(input, 1))) {
  answer <- tryCatch(
    list(value = eval(parse(text = jsonlite::fromJSON(line)), new.env())),
    error = function(e) list(error = conditionMessage(e))
  )
  json <- jsonlite::toJSON(answer, auto_unbox = TRUE, digits = NA, dataframe = "values", na = "null")
  cat(json, "\n")
  flush(stdout())
}
