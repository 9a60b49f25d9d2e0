"""An asset for each dataset."""
