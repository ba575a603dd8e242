"""The built-in methods, one to a module. The first line of a module is what `graphsum methods` shows."""
