"""Measuring generated pictures, as the paper does."""
