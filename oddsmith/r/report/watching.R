# Listens to R's own functions while a report is made, however the code comes to call them.

# A listener's trouble must never become the student's error, or use up their random numbers.
quietly <- function(work) {
  seed <- random_state()
  on.exit(if (!is.null(seed)) assign(".Random.seed", seed, globalenv()))
  tryCatch(suppressWarnings(suppressMessages(work)), error = function(error) NULL)
}

random_state <- function() get0(".Random.seed", globalenv(), inherits = FALSE)

# A function's own on.exit() would otherwise replace the listener's.
adding_exits <- function(code) {
  if (!is.call(code) || !"on.exit" %in% all.names(code)) return(code)
  if (identical(code[[1L]], quote(on.exit))) code$add <- TRUE
  for (index in which(vapply(code, is.call, NA))) code[[index]] <- adding_exits(code[[index]])
  code
}

# `after` gets the function's frame and its result, which is NULL if it failed. Gives the undoing.
listen <- function(package, name, after = NULL, before = NULL) {
  original <- get(name, asNamespace(package))
  heard <- original
  tell <- function(frame, result) if (!is.null(after)) quietly(after(frame, result))
  opening <- list(
    if (!is.null(before)) as.call(list(before, quote(environment()))),
    call("on.exit", as.call(list(tell, quote(environment()), quote(returnValue(NULL)))))
  )
  body(heard) <- as.call(c(quote(`{`), opening, adding_exits(body(original))))
  homes <- Filter(function(home) identical(get0(name, home, inherits = FALSE), original), list(
    asNamespace(package),
    as.environment(paste0("package:", package)),
    get(".__S3MethodsTable__.", asNamespace(package)),
    get(".__S3MethodsTable__.", baseenv())
  ))
  put <- function(value) {
    for (home in homes) {
      is_locked <- bindingIsLocked(name, home)
      if (is_locked) unlockBinding(name, home)
      assign(name, value, home)
      if (is_locked) lockBinding(name, home)
    }
  }
  put(heard)
  function() put(original)
}

on_hook <- function(name, action) {
  earlier <- getHook(name)
  setHook(name, function() quietly(action()))
  function() setHook(name, earlier, "replace")
}

# Keeps the latest, since a loop may make thousands.
add <- function(seen, kind, item, most) {
  if (!is.null(item)) seen[[kind]] <- utils::tail(c(seen[[kind]], list(item)), most)
}

# ---- Random draws ----

note_draws <- function(seen) {
  if (!identical(random_state(), seen$random_state)) {
    seen$drew <- TRUE
    seen$unseeded <- seen$unseeded || !seen$has_seed
  }
  seen$random_state <- random_state()
}

watch_seeds <- function(seen) {
  seen$random_state <- random_state()
  seen$drew <- seen$unseeded <- seen$has_seed <- FALSE
  seeded <- function(frame, result) {
    seen$has_seed <- !is.null(frame$seed)
    seen$random_state <- random_state()
  }
  list(listen("base", "set.seed", seeded, before = function(frame) note_draws(seen)))
}
