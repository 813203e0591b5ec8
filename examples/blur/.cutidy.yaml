# Makes this folder the root of a project of its own.
