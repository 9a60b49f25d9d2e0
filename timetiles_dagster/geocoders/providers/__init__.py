"""Online geocoders, for street addresses."""
