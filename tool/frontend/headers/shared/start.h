// The main file of a shared parse, until it becomes the parse of one unit.
