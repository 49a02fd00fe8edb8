include(LarderOptional)
