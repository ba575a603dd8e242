"""Why each sentence was chosen: as data, as a page, and as the method's graph."""

from .drawing import picture
from .explanation import explain
from .export import graphml, method_graph
from .page import html_page, notebook_html

__all__ = ["explain", "graphml", "html_page", "method_graph", "notebook_html", "picture"]
