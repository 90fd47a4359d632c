"""What is particular to a language: one folder each, named by its code and imported when first needed."""
