en:
  title: Lectures from other tools
  description: One lecture as Quarto would have it, and one as Marp would.
