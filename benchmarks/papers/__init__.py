"""The tables and plots of the C2F-FAR and HGE papers."""
