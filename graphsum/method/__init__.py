"""Methods: rankers, the pipeline around them, and the summary that it gives."""
