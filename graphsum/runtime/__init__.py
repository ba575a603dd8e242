"""What any long-running program needs: workers, progress, the standard streams, and text made inert."""
