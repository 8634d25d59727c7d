"""From a photo and a target pose to a picture."""
