"""Rendered hands, for the views and poses that the photos lack."""
