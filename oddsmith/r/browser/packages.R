# Packages come from our own server, at the moment that R first looks for them.

# `index` is the text of a PACKAGES file, and `address` is the folder that it describes.
offer_packages <- function(index, address) {
  listing <- textConnection(index)
  on.exit(close(listing))
  records <- read.dcf(listing, c("Package", "Version", "Depends", "Imports"))
  now$packages <- cbind(records, Repository = rep(address, nrow(records)))
  rownames(now$packages) <- records[, "Package"]
  NULL
}

on_offer <- function() rownames(now$packages)

is_on_offer <- function(name) name %in% on_offer()

load_packages_on_demand <- function() {
  find_installed <- base::find.package
  is_fetching <- FALSE
  # library(), require() and :: all come through here.
  replace_function("base", "find.package", function(package = NULL, ...) {
    wanted <- intersect(package, on_offer())
    if (length(wanted) && !is_fetching) {
      is_fetching <<- TRUE
      on.exit(is_fetching <<- FALSE)
      fetch_packages(wanted)
    }
    find_installed(package, ...)
  })
  replace_function("utils", "install.packages", function(pkgs, ...) {
    refuse_in_script("install.packages")
    for (name in pkgs) {
      if (!length(find.package(name, quiet = TRUE))) stop(no_package(name), call. = FALSE)
      message(sprintf("%s is installed already. library(%s) is all that you need.", name, name))
    }
  })
}

fetch_packages <- function(names) {
  tryCatch(
    suppressWarnings(webr::install(names, info = now$packages, quiet = TRUE)),
    error = function(error) {
      # A failed fetch leaves an empty folder, which the next try could not use.
      folders <- file.path(.libPaths()[1], on_offer())
      unlink(folders[!file.exists(file.path(folders, "DESCRIPTION"))], recursive = TRUE)
      stop("The package did not arrive. Check your connection, and run the code again.", call. = FALSE)
    }
  )
}
