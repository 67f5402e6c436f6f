en:
  title: Statistics and signals
  description: Short lectures, with figures from the kit and from matplotlib with SciPy.
