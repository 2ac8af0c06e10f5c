"""Figures in articles: `block` draws a fenced block, and each other module serves one host."""
