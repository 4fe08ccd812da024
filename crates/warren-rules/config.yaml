directives:
  - Answer in Dutch.
