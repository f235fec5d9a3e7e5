"""Web Push: telling players of their turns while the page is closed."""
