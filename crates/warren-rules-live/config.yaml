# For the examples in the documentation.
directives:
  - Ask before you spend money.
