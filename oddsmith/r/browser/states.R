# Everything that code can leave behind, so that each run starts from the same place.

HOME <- getwd()

file_stamps <- function(names) {
  about <- file.info(file.path(HOME, names), extra_cols = FALSE)
  paste(about$size, as.double(about$mtime))
}

# Reads only those that have changed, so states share the bytes of the rest.
files_now <- function() {
  names <- list.files(HOME, all.files = TRUE, recursive = TRUE)
  now$files <- Map(function(name, stamp) {
    path <- file.path(HOME, name)
    known <- now$files[[name]]
    if (identical(known$stamp, stamp)) known else list(stamp = stamp, bytes = readBin(path, "raw", file.size(path)))
  }, names, file_stamps(names))
  lapply(now$files, `[[`, "bytes")
}

restore_files <- function(files, folders) {
  found <- files_now()
  unlink(c(file.path(HOME, setdiff(names(found), names(files))), setdiff(list.dirs(HOME), folders)), TRUE, expand = FALSE)
  for (folder in folders) dir.create(folder, FALSE, TRUE)
  for (name in names(files)) {
    if (identical(found[[name]], files[[name]])) next
    writeBin(files[[name]], file.path(HOME, name))
    now$files[[name]] <- list(stamp = file_stamps(name), bytes = files[[name]])
  }
}

# From the base package up to just below the global environment.
attached_now <- function() {
  lapply(rev(seq_along(search())[-1]), function(place) {
    name <- search()[place]
    list(name = name, objects = if (!startsWith(name, "package:")) as.list(as.environment(place), TRUE, TRUE))
  })
}

restore_attached <- function(wanted) {
  while (!identical(attached_now(), wanted[seq_along(search()[-1])])) detach(pos = 2L, force = TRUE)
  for (entry in wanted[-seq_along(search()[-1])]) {
    if (is.null(entry$objects)) {
      attachNamespace(sub("package:", "", entry$name))
    } else {
      attach(entry$objects, name = entry$name, warn.conflicts = FALSE)
    }
  }
}

state_now <- function() {
  list(
    objects = as.list(globalenv(), all.names = TRUE), attached = attached_now(), options = options(),
    files = files_now(), folders = list.dirs(HOME), folder = getwd(), generator = RNGkind()
  )
}

restore <- function(state) {
  grDevices::graphics.off()
  suppressWarnings(suppressMessages({
    restore_attached(state$attached)
    do.call(RNGkind, as.list(state$generator))
  }))
  rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
  list2env(state$objects, globalenv())
  options(state$options[!mapply(identical, state$options, options()[names(state$options)])])
  # A folder cannot be removed while R is in it.
  setwd(HOME)
  restore_files(state$files, state$folders)
  setwd(state$folder)
}
