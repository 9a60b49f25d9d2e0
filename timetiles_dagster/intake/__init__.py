"""How files come in. Every way ends in a receipt."""
