# Makes this folder the root of a project for the tests that run in place.
