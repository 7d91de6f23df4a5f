# A failing row explains itself, so insta's own diff would only repeat it.
behavior:
  output: "none"
