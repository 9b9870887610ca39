"""The commands. scripts/python-stubs.py writes their types from what the program says of them."""

from ._commands import named

sorters = named("sorters")
policy = named("policy")
cube = named("cube")
trick = named("trick")
run = named("run")
resume = named("resume")
status = named("status")
merge = named("merge")
