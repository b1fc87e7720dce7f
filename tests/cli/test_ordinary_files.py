"""Part files as other programs really write them."""
