# One fit by metaMDS at its default effort, timed from its input to its coordinates.
#
#     Rscript run_vegan.R FOLDER bray|given
#
# It reads FOLDER/input.txt, writes FOLDER/map.txt and prints the seconds and its peak memory.
suppressPackageStartupMessages(library(vegan))
arguments <- commandArgs(trailingOnly = TRUE)
given <- as.matrix(read.table(file.path(arguments[1], "input.txt")))
set.seed(1)
seconds <- system.time({
  apart <- if (arguments[2] == "bray") vegdist(given, "bray") else as.dist(given)
  fit <- metaMDS(apart, k = 2, trace = 0)
})[["elapsed"]]
write.table(fit$points, file.path(arguments[1], "map.txt"), row.names = FALSE, col.names = FALSE)
cat(seconds, readLines("/proc/self/status"), sep = "\n")
