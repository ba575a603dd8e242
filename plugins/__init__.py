"""The graph plugins that ship with graphsum, and the methods made of them. They use only its public API."""
